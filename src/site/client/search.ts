/** The search dialog. It loads, with Pagefind, only when someone opens it. */
import type { Directory } from "./directory.ts";
import { around, find } from "./dom.ts";
import { loadSearchData, type Results, type SearchFilters, search } from "./search-results.ts";

const NARROWERS = ["severity", "status"] as const;
const STEP = 20;
const FAILED: Results = { summary: "Search could not be loaded. Reload the page to try again." };
const PARTS = '<div class="narrow"><output></output></div><ul class="lines" aria-label="Results"></ul>';

/** Kept in the browser's history when a result is opened, so that Back returns to it. */
type Place = { query: string; filters: SearchFilters; limit: number; href: string };

/** Returns a function that opens the first result for what the box holds, once that is known. */
export function startSearch(dialog: HTMLDialogElement): () => Promise<void> {
  dialog.insertAdjacentHTML("beforeend", PARTS);
  const input = find<HTMLInputElement>("input", dialog);
  const [summary, list] = [find("output", dialog), find("ul", dialog)];
  const kept: Place | undefined = history.state?.search;
  const keep = (place?: Place): void => history.replaceState({ ...history.state, search: place }, "");
  const data = loadSearchData().then((loaded) => {
    summary.after(...NARROWERS.map((name) => selectFor(loaded.directory, name, new Map(kept?.filters).get(name))));
    return loaded;
  });
  const filters = (): SearchFilters =>
    [...dialog.querySelectorAll("select")].filter(({ value }) => value).map(({ name, value }) => [name, value]);

  let latest: Promise<Results>;
  let limit = STEP;
  const run = async (most = STEP): Promise<void> => {
    limit = most;
    list.ariaBusy = "true";
    const own = data.then((loaded) => search(loaded, input.value.trim(), filters(), most)).catch(() => FAILED);
    latest = own;
    const results = await own;
    // Another query may have overtaken this one.
    if (own !== latest) return;
    draw(list, results, limit);
    summary.textContent = results.summary;
  };

  // Someone who is typing already keeps the cursor.
  const isKept = ({ href }: HTMLAnchorElement): boolean => href === kept?.href && input.value === kept.query;
  run(kept?.limit).then(() => [...list.querySelectorAll("a")].find(isKept)?.focus());
  dialog.addEventListener("input", () => run());
  dialog.addEventListener("close", () => keep(undefined));
  dialog.addEventListener("keydown", (event) => moveThroughResults(event, dialog, input));
  list.addEventListener("click", (event) => {
    const href = around<HTMLAnchorElement>(event, "a")?.href;
    if (href && href !== location.href) keep({ query: input.value, filters: filters(), limit, href });
    if (around(event, "button")) run(limit + STEP);
  });

  return async () => {
    const own = latest;
    if (!(await own).isUnknownId && own === latest && dialog.open) list.querySelector("a")?.click();
  };
}

/** The focus stays on its result. From "Show more", it goes to the first of the new ones. */
function draw(list: HTMLElement, { links = [], hasMore }: Results, limit: number): void {
  const anchors = (): HTMLAnchorElement[] => [...list.querySelectorAll("a")];
  const before = new Set(anchors().map(({ href }) => href));
  const focused = list.querySelector<HTMLAnchorElement | HTMLButtonElement>(":focus");
  const more = hasMore ? ['<button type="button">Show more</button>'] : [];
  list.innerHTML = [...links, ...more].map((html) => `<li>${html}</li>`).join("");
  list.ariaBusy = "false";
  if (limit === STEP) list.scrollTop = 0;
  if (!focused) return;
  const isWanted = ({ href }: HTMLAnchorElement): boolean =>
    "href" in focused ? href === focused.href : !before.has(href);
  (anchors().find(isWanted) ?? anchors()[0] ?? find("#page-search input")).focus();
}

function moveThroughResults(event: KeyboardEvent, dialog: HTMLDialogElement, input: HTMLInputElement): void {
  const stops = [input, ...dialog.querySelectorAll<HTMLElement>("li > *")];
  const current = stops.indexOf(event.target as HTMLElement);
  if (current < 0 || event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops[current + step]?.focus();
  }
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  const isTyping = /^(?:.|Backspace|Delete|Dead|Process)$/u.test(event.key) && !pressesButton;
  // The key itself then lands in the box.
  if (isTyping) input.focus();
}

function selectFor({ entries, tones }: Directory, name: "severity" | "status", chosen?: string): HTMLSelectElement {
  const used = new Set(entries.flatMap((entry) => entry[name] ?? []));
  const values = new Set([...Object.keys(tones[name]).filter((value) => used.has(value)), ...used]);
  const select = Object.assign(document.createElement("select"), { name, ariaLabel: `Narrow by ${name}` });
  select.add(new Option(`Any ${name}`, ""));
  for (const value of values) select.add(new Option(value, value, false, value === chosen));
  return select;
}
