/** What every page does: keys, search, previews and copying a link. */
import { markdownText } from "../../text/markdown-text.ts";
import { around, copy, find } from "./dom.ts";
import { listenForKeys } from "./keys.ts";
import { listenForPreviews } from "./preview.ts";

async function openSearch(): Promise<void> {
  // The dialog opens at once, so that no key typed while its code loads acts as a shortcut or is lost.
  const dialog = find<HTMLDialogElement>("#page-search");
  if (dialog.open) return;
  const isNew = !dialog.firstChild;
  if (isNew)
    dialog.innerHTML =
      '<input type="search" placeholder="An id, a word, a file or a function" aria-label="Search" autocomplete="off">';
  dialog.showModal();
  find<HTMLInputElement>("input", dialog).select();
  if (isNew) (await import("./search.ts")).startSearch(dialog);
}

listenForKeys(openSearch);
listenForPreviews();

document.addEventListener("click", (event) => {
  if (around(event, "[data-open-search]")) openSearch();
  if (event.target instanceof HTMLDialogElement) event.target.close();

  const label = around(event, "[data-copy-link]")?.dataset.copyLink;
  if (label)
    copy(`[${markdownText(label)}](${location.origin}${location.pathname}${location.hash})`, "Copied the link.");
});
