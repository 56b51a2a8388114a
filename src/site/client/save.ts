/** A page under `findings dev`: how it asks to change the catalogue, and puts off the reload that a change brings. */
import { isLoopbackName, TOKEN_HEADER } from "../save-request.ts";
import { at } from "./dom.ts";

const VITE_CLIENT = "/@vite/client";
const PAUSE_MS = 1000;

/** Undefined where this page may not save. In a frame, another site could steer the click. */
export function saveToken(holder: HTMLElement): string | undefined {
  return isLoopbackName(location.hostname) && window.top === window ? holder.dataset.token : undefined;
}

export function requestSave<Result>(path: string, body: string, token = ""): Promise<Result | { error: string }> {
  return fetch(at.page(path), {
    method: "POST",
    headers: { "content-type": "application/json", [TOKEN_HEADER]: token },
    body,
  })
    .then((response) => response.json())
    .catch(() => ({ error: "`findings dev` gave no answer. Start it again, or download the file." }));
}

/** After a reload in the middle of a note, the rest would act as shortcuts. So it waits for `part` to be left alone. */
export async function holdReloadWhileTyping(part: HTMLElement): Promise<void> {
  let lastKey = Number.NEGATIVE_INFINITY;
  document.addEventListener("keydown", () => {
    lastKey = performance.now();
  });
  const isInField = (): boolean =>
    document.hasFocus() && part.querySelector(":is(input:not([type=checkbox]), textarea, select):focus") !== null;

  const { createHotContext } = await import(/* @vite-ignore */ VITE_CLIENT);
  // Vite waits for this event's listeners.
  createHotContext("/findings").on("vite:beforeFullReload", async () => {
    while (isInField() || performance.now() - lastKey < PAUSE_MS) await new Promise((wake) => setTimeout(wake, 100));
  });
}
