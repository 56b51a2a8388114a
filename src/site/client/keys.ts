import { find, isShortcut } from "./dom.ts";

const HELP = `<h2>Keys</h2><dl class="terms">${[
  ["<kbd>/</kbd> <kbd>Ctrl K</kbd>", "Search"],
  ["<kbd>j</kbd> <kbd>k</kbd>", "Next and previous row"],
  ["<kbd>Enter</kbd>", "Open the row"],
  ["<kbd>f</kbd>", "Filter the table by text"],
  ["<kbd>↓</kbd> <kbd>Enter</kbd>", "From that filter to the first row"],
  ["<kbd>[</kbd> <kbd>]</kbd>", "Previous and next record"],
  ["<kbd>Esc</kbd>", "Close"],
  ["<kbd>?</kbd>", "This list"],
]
  .map(([keys, action]) => `<div><dt>${keys}</dt><dd>${action}</dd></div>`)
  .join("")}</dl><form method="dialog"><button>Close</button></form>`;

/** A page with keys of its own handles them first, and calls `preventDefault`. */
export function listenForKeys(openSearch: () => void): void {
  const actions: Record<string, () => void> = {
    "/": openSearch,
    j: () => walkRows(1),
    k: () => walkRows(-1),
    f: () => document.querySelector<HTMLElement>(".filters [name=q]")?.focus(),
    "[": () => document.querySelector<HTMLElement>("a[rel=prev]")?.click(),
    "]": () => document.querySelector<HTMLElement>("a[rel=next]")?.click(),
    "?": showHelp,
  };
  window.addEventListener("keydown", (event) => {
    const isSearchChord = (event.ctrlKey || event.metaKey) && event.key === "k";
    const action = isSearchChord ? openSearch : isShortcut(event) && actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** Moves the focus to a row's link, so that Enter opens it with no code of ours. */
function walkRows(step: number): void {
  const rows = [...document.querySelectorAll("tr[data-id]")];
  const current = rows.findIndex((row) => row.contains(document.activeElement));
  const row = rows[Math.max(0, Math.min(rows.length - 1, current + step))];
  row?.querySelector<HTMLElement>(".c-title a")?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "nearest" });
}

function showHelp(): void {
  const dialog = find<HTMLDialogElement>("#page-keys");
  dialog.innerHTML = HELP;
  dialog.showModal();
}
