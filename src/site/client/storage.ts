import { at, find } from "./dom.ts";

/** `dev` serves every catalogue at the same address, so the name is part of each key. */
export const CATALOGUE_KEY = `${at.base}:${find<HTMLMetaElement>('[property="og:site_name"]').content}`;

/** What one tab keeps over a reload and Back, or with `localStorage`, all tabs. Without storage it keeps nothing. */
export function storedValue<Value>(name: string, storage: "sessionStorage" | "localStorage" = "sessionStorage") {
  const key = `findings:${CATALOGUE_KEY}:${name}`;
  const tolerating = <Result>(action: () => Result): Result | undefined => {
    try {
      return action();
    } catch {
      return undefined;
    }
  };
  return {
    get: (): Value | undefined => tolerating(() => JSON.parse(window[storage].getItem(key) ?? "null") ?? undefined),
    set: (value?: Value): void => tolerating(() => window[storage].setItem(key, JSON.stringify(value ?? null))),
  };
}
