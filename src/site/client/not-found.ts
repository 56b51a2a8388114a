/** An id or a runtime in any case reaches its page. A near miss, or the path of a cited file, gets suggestions. */
import { distance } from "fastest-levenshtein";
import { escapeHtml } from "../text/html.ts";
import { recordLineHtml } from "../text/record-line.ts";
import { type Directory, exactEntry } from "./directory.ts";
import { at, fetchData, find } from "./dom.ts";

export interface Place {
  kind: "runtime" | "component" | "file" | "folder";
  name: string;
  /** A runtime's. */
  label?: string;
}

const MOST_TYPOS = 2;
const MOST_SUGGESTIONS = 8;

const path = decodeSafely(location.pathname)
  .replace(/(?:\/index\.html|\/|:[\d-]+)$/, "")
  .toLowerCase();
const lastStep = (text: string): string => text.replace(/\/$/, "").replace(/.*\//, "").toLowerCase();
const typed = lastStep(path);
const [directory, places] = await Promise.all([fetchData<Directory>("directory"), fetchData<Place[]>("places")]);

const record = exactEntry(directory, typed.replace(/\.md$/, ""));
const runtime = places.find((place) => place.kind === "runtime" && typosIn(place) === 0);
const exact = record ? at.record(record.id) : runtime && addressOf(runtime);
if (exact && exact !== location.pathname) location.replace(exact + location.search + location.hash);
else suggest();

function suggest(): void {
  const records = directory.entries.map((entry) => ({
    typos: distance(entry.id.toLowerCase(), typed.replace(/\.md$/, "")),
    href: () => at.record(entry.id),
    html: () => recordLineHtml(directory.tones, entry),
  }));
  const others = places.map((place) => ({
    // Of the files with one name, that with the whole path comes first.
    typos: path.endsWith(`/${place.name.toLowerCase()}`) ? -1 : typosIn(place),
    href: () => addressOf(place),
    html: () => `<code>${escapeHtml(place.label ?? place.name)}</code> <small>${place.kind}</small>`,
  }));
  const near = [...records, ...others]
    .filter(({ typos }) => typos <= Math.min(MOST_TYPOS, typed.length / 2))
    .sort((a, b) => a.typos - b.typos)
    .slice(0, MOST_SUGGESTIONS);
  const section = find("#page-suggestions");
  section.hidden = near.length === 0;
  find("ul", section).innerHTML = near
    .map(({ href, html }) => `<li><a class="result" href="${escapeHtml(href())}">${html()}</a></li>`)
    .join("");
}

function typosIn({ name, label = name }: Place): number {
  return Math.min(distance(lastStep(name), typed), distance(lastStep(label), typed));
}

function addressOf({ kind, name }: Place): string {
  return kind === "folder" ? at.table({ path: name }) : at[kind](name);
}

function decodeSafely(address: string): string {
  return new URLSearchParams(`path=${address.replace(/[+&]/g, encodeURIComponent)}`).get("path") ?? "";
}
