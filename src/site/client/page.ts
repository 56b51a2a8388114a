/** What every page does: keys, search, previews and copying a link. */
import { markdownText } from "../../base/text/markdown-text.ts";
import { around, copy, element, find, publishedAddress } from "./dom.ts";
import { listenForKeys } from "./keys.ts";
import { listenForPreviews } from "./preview.ts";

function openSearch(): void {
  const dialog = find<HTMLDialogElement>("#page-search");
  if (dialog.open) return;
  if (!dialog.firstChild) addSearchBox(dialog);
  dialog.showModal();
  find<HTMLInputElement>("input", dialog).select();
}

/** The box works at once, so that no key typed while the rest loads acts as a shortcut or is lost. */
function addSearchBox(dialog: HTMLDialogElement): void {
  dialog.innerHTML =
    '<input type="search" placeholder="An id, a word, a file or a function" aria-label="Search" autocomplete="off">';
  const input = find<HTMLInputElement>("input", dialog);
  input.value = history.state?.search?.query ?? "";
  const started = import("./search.ts").then(({ startSearch }) => startSearch(dialog));
  started.catch(() =>
    dialog.append(element("p", "Search could not be loaded. Reload the page to try again.", "narrow")),
  );
  input.addEventListener("keydown", async (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    // Left to itself, Escape would only empty the box.
    event.preventDefault();
    if (event.key === "Escape") return dialog.close();
    const query = input.value;
    const openFirst = await started;
    if (input.value === query) openFirst();
  });
}

document.body.insertAdjacentHTML(
  "beforeend",
  '<dialog id="page-search" aria-label="Search"></dialog><dialog id="page-keys" aria-label="Keys"></dialog><div class="toast" id="page-toast" role="status"></div>',
);
listenForKeys(openSearch);
listenForPreviews();
if (history.state?.search) openSearch();

document.addEventListener("click", (event) => {
  if (around(event, "[data-open-search]")) openSearch();
  if (event.target instanceof HTMLDialogElement) event.target.close();

  const label = around(event, "[data-copy-link]") && find<HTMLMetaElement>("[property='og:title']").content;
  if (label) copy(`[${markdownText(label)}](${publishedAddress()}${location.hash})`, "Copied the link.");
});
