import { at, find, toast } from "./dom.ts";

/**
 * What one tab keeps over a reload and Back, or with `localStorage`, all tabs. Where the browser allows no storage, it
 * lasts as long as the page, and `warning` is shown.
 */
export function storedValue<Value>(
  name: string,
  storage: "sessionStorage" | "localStorage" = "sessionStorage",
  warning?: string,
): { get(): Value | undefined; set(value?: Value): void } {
  // `dev` serves every catalogue at the same address.
  const key = `findings:${name}:${at.base}:${find<HTMLMetaElement>('[property="og:site_name"]').content}`;
  let unsaved: Value | undefined;
  return {
    get() {
      try {
        return unsaved ?? JSON.parse(window[storage].getItem(key) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(value) {
      try {
        window[storage].setItem(key, JSON.stringify(value ?? null));
        unsaved = undefined;
      } catch {
        if (warning && !unsaved) toast(warning);
        unsaved = value;
      }
    },
  };
}
