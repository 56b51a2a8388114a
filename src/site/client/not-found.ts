/** An id in any case reaches its record, and a near miss gets suggestions. */
import { distance } from "fastest-levenshtein";
import { recordLineHtml } from "../text/record-line.ts";
import { type Directory, exactEntry } from "./directory.ts";
import { at, fetchData, find } from "./dom.ts";

const typed =
  location.pathname
    .replace(/(?:\.md|\/index\.html|\/)$/, "")
    .split("/")
    .at(-1) ?? "";
const directory = await fetchData<Directory>("directory");
const exact = exactEntry(directory, typed);

if (exact && at.record(exact.id) !== location.pathname) location.replace(at.record(exact.id) + location.hash);
else {
  const near = directory.entries
    .map((entry) => ({ entry, typos: distance(entry.id.toLowerCase(), typed.toLowerCase()) }))
    .filter(({ typos }) => typos <= 2)
    .sort((a, b) => a.typos - b.typos)
    .slice(0, 5);
  const section = find("#page-suggestions");
  section.hidden = near.length === 0;
  find("ul", section).innerHTML = near
    .map(
      ({ entry }) =>
        `<li><a class="result" href="${at.record(entry.id)}">${recordLineHtml(directory.tones, entry)}</a></li>`,
    )
    .join("");
}
