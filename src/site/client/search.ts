/** The search dialog. It loads, with Pagefind, only when someone opens it. */
import { excerptHtml } from "../text/excerpt.ts";
import { escapeHtml } from "../text/html.ts";
import { type Directory, type Entry, entriesStartingWith, entryHtml, exactEntry } from "./directory.ts";
import { around, at, fetchData, find } from "./dom.ts";

interface Fragment {
  meta: Partial<Entry>;
  content: string;
  locations: number[];
}

interface Pagefind {
  options(options: { basePath: string }): Promise<void>;
  search(
    term: string,
    options: { filters: Record<string, string> },
  ): Promise<{ results: { data(): Promise<Fragment> }[] }>;
}

const NARROWERS = ["severity", "status"] as const;
const STEP = 20;

export async function startSearch(dialog: HTMLDialogElement): Promise<void> {
  const input = find<HTMLInputElement>("input", dialog);
  dialog.insertAdjacentHTML(
    "beforeend",
    '<div class="narrow"><output></output></div><ul class="lines" aria-label="Results"></ul>',
  );
  const [summary, list] = [find("output", dialog), find("ul", dialog)];

  const engine: Promise<Pagefind> = import(/* @vite-ignore */ at.page("pagefind/pagefind.js"));
  const [directory, pagefind] = await Promise.all([fetchData<Directory>("directory"), engine]).catch((error: Error) => {
    summary.textContent = "Search could not be loaded. Reload the page to try again.";
    throw error;
  });
  await pagefind.options({ basePath: `${at.base}pagefind/` });
  summary.insertAdjacentHTML("afterend", NARROWERS.map((name) => selectHtml(directory, name)).join(""));

  let latest = 0;
  const run = async (limit = STEP): Promise<void> => {
    const turn = ++latest;
    const term = input.value.trim();
    const chosen = NARROWERS.map(
      (name) => [name, find<HTMLSelectElement>(`[name=${name}]`, dialog).value] as const,
    ).filter(([, value]) => value);
    const byId = [
      ...new Set([exactEntry(directory, term) ?? [], entriesStartingWith(directory, term).slice(0, limit)].flat()),
    ].filter((entry) => chosen.every(([name, value]) => entry[name] === value));
    const show = (items: string[], count?: string): void => {
      list.innerHTML = items.join("");
      if (count !== undefined) summary.textContent = count;
    };
    const idItems = byId.map((entry) => itemHtml(directory, entry));
    if (!term) return show([], "");
    if (byId.length > 0 && limit === STEP) show(idItems);

    list.ariaBusy = "true";
    const { results } = await pagefind.search(term, { filters: Object.fromEntries(chosen) });
    const fragments = await Promise.all(results.slice(0, limit).map((result) => result.data()));
    if (turn !== latest) return;
    const textItems = fragments
      .filter(({ meta }) => meta.id && !byId.some(({ id }) => id === meta.id))
      .map((fragment) => itemHtml(directory, fragment.meta as Entry, excerptHtml(fragment, term)));
    const more =
      results.length > limit ? [`<li><button type="button" data-limit="${limit + STEP}">Show more</button></li>`] : [];
    const found = idItems.length + textItems.length + Math.max(0, results.length - limit);
    show(
      [...idItems, ...textItems, ...more],
      found === 0 ? "Nothing matches." : `${found} ${found === 1 ? "result" : "results"}`,
    );
    list.ariaBusy = "false";
  };

  dialog.addEventListener("input", () => run());
  list.addEventListener("click", (event) => {
    const limit = around(event, "[data-limit]")?.dataset.limit;
    if (limit) run(Number(limit));
  });
  dialog.addEventListener("keydown", (event) => moveThroughResults(event, dialog, input));
  await run();
}

function moveThroughResults(event: KeyboardEvent, dialog: HTMLDialogElement, input: HTMLInputElement): void {
  const stops = [input, ...dialog.querySelectorAll<HTMLElement>("li > *")];
  const current = stops.indexOf(event.target as HTMLElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") dialog.close();
  else if (event.key === "Enter" && current === 0) stops[1]?.click();
  else if (step && current >= 0) stops[current + step]?.focus();
  else return;
  event.preventDefault();
}

function selectHtml({ entries, tones }: Directory, name: (typeof NARROWERS)[number]): string {
  const used = new Set(entries.flatMap((entry) => entry[name] ?? []));
  const values = new Set([...Object.keys(tones[name]).filter((value) => used.has(value)), ...used]);
  const options = [...values].map((value) => `<option>${escapeHtml(value)}</option>`).join("");
  return `<select name="${name}" aria-label="Narrow by ${name}"><option value="">Any ${name}</option>${options}</select>`;
}

function itemHtml(directory: Directory, entry: Entry, excerpt = ""): string {
  return `<li><a class="result" href="${at.record(entry.id)}">${entryHtml(directory, entry)}<small>${excerpt}</small></a></li>`;
}
