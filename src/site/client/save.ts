/** How a page asks `findings dev` to change the catalogue. */
import { isLoopbackName, TOKEN_HEADER } from "../save-request.ts";
import { at } from "./dom.ts";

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
