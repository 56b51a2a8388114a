/** The search dialog. It loads, with Pagefind, only when someone opens it. */
import type { WordIndex } from "../../catalogue/search/match-term.ts";
import type { Directory } from "./directory.ts";
import { around, fetchData, find } from "./dom.ts";
import { loadFullText } from "./search-pagefind.ts";
import { type FileCounts, type Results, resultsFor, type SearchData, type SearchFilters } from "./search-results.ts";

const NARROWERS = ["severity", "status"] as const;
const STEP = 20;
const FAILED: Results = {
  links: [],
  hasMore: false,
  summary: "Search could not be loaded. Reload the page to try again.",
};

/** Kept in the browser's history when a result is opened, so that Back returns to it. */
interface Place {
  query: string;
  filters: SearchFilters;
  limit: number;
  href: string;
}

function keepPlace(search: Place | undefined): void {
  history.replaceState({ ...history.state, search }, "");
}

async function loadData(): Promise<SearchData> {
  const listed = fetchData<Directory>("directory");
  const [directory, files, text] = await Promise.all([
    listed,
    fetchData<FileCounts>("file-counts"),
    loadFullText(listed.then(({ entries }) => entries.length)),
  ]);
  const fetched = new Map<string, Promise<unknown>>();
  const fetchOnce = <Data>(key: string): Promise<Data> => {
    if (!fetched.has(key)) fetched.set(key, fetchData(`search/${key}`));
    return fetched.get(key) as Promise<Data>;
  };
  const words: WordIndex = { size: directory.entries.length, shard: fetchOnce, words: () => fetchOnce("words") };
  return { directory, files, words, text };
}

/** Returns a function that opens the first result for what the box holds, once that is known. */
export function startSearch(dialog: HTMLDialogElement): () => Promise<void> {
  const input = find<HTMLInputElement>("input", dialog);
  dialog.insertAdjacentHTML(
    "beforeend",
    '<div class="narrow"><output></output></div><ul class="lines" aria-label="Results"></ul>',
  );
  const [summary, list] = [find("output", dialog), find("ul", dialog)];
  const kept: Place | undefined = history.state?.search;
  const data = loadData().then((loaded) => {
    summary.after(...NARROWERS.map((name) => selectFor(loaded.directory, name, kept?.filters[name])));
    return loaded;
  });
  const filters = (): SearchFilters => {
    const chosen = [...dialog.querySelectorAll("select")].filter(({ value }) => value);
    return Object.fromEntries(chosen.map(({ name, value }) => [name, value]));
  };

  let latest: Promise<Results>;
  let limit = STEP;
  /** Undefined if another query has overtaken this one. */
  const run = async (most = STEP): Promise<Results | undefined> => {
    limit = most;
    const query = input.value.trim();
    list.ariaBusy = "true";
    const own = data.then((loaded) => resultsFor(loaded, query, filters(), most)).catch(() => FAILED);
    latest = own;
    const results = await own;
    if (own !== latest) return undefined;
    draw(list, results, limit);
    summary.textContent = results.summary;
    return results;
  };

  let shown = run(kept?.limit);
  shown.then((results) => results && [...list.querySelectorAll("a")].find(({ href }) => href === kept?.href)?.focus());
  dialog.addEventListener("input", () => {
    shown = run();
  });
  list.addEventListener("click", (event) => {
    const href = around<HTMLAnchorElement>(event, "a")?.href;
    if (href && href !== location.href) keepPlace({ query: input.value, filters: filters(), limit, href });
    if (around(event, "button")) shown = run(limit + STEP);
  });
  dialog.addEventListener("close", () => keepPlace(undefined));
  dialog.addEventListener("keydown", (event) => moveThroughResults(event, dialog, input));

  return async () => {
    const results = await shown;
    if (results && !results.isUnknownId && dialog.open) list.querySelector("a")?.click();
  };
}

/** The focus stays on its result. From "Show more", it goes to the first of the new ones. */
function draw(list: HTMLElement, { links, hasMore }: Results, limit: number): void {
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
    return;
  }
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  const isTyping = /^(?:.|Backspace|Delete|Dead|Process)$/u.test(event.key) && !pressesButton;
  // The key itself then lands in the box.
  if (isTyping) input.focus();
}

function selectFor({ entries, tones }: Directory, name: keyof SearchFilters, chosen?: string): HTMLSelectElement {
  const used = new Set(entries.flatMap((entry) => entry[name] ?? []));
  const values = new Set([...Object.keys(tones[name]).filter((value) => used.has(value)), ...used]);
  const select = Object.assign(document.createElement("select"), { name, ariaLabel: `Narrow by ${name}` });
  select.append(
    new Option(`Any ${name}`, ""),
    ...[...values].map((value) => new Option(value, value, false, value === chosen)),
  );
  return select;
}
