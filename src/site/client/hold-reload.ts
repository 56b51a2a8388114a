/** Under `dev`, an edit on disk reloads the page. In the middle of a note, the rest of it would act as shortcuts. */

const VITE_CLIENT = "/@vite/client";
const PAUSE_MS = 1000;

/** Makes such a reload wait until the cursor has left the fields in `part`, and the keys have paused. */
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
