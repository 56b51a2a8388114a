/** What a change does to a catalogue's problems. It checks what changed and what is linked to that, and not the rest. */
import { withoutSuggestion } from "../../../schema/wording.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import type { Loaded } from "../load/load.ts";
import { connectedRecords } from "../model/connected.ts";
import { groupBy } from "../model/group.ts";
import type { Catalogue, CatalogueRecord } from "../model/model.ts";
import { checkCatalogue } from "./check.ts";

/** `known` gives the problems that loading `before` found. It is called only if there is one that may be old. */
export function addedProblems(before: Catalogue, after: Loaded, known: () => Diagnostic[] = () => []): Diagnostic[] {
  const changed = changedFiles(before, after.catalogue);
  const only = filesToCheck(before, after.catalogue, changed);
  const problems = checkCatalogue(after, only);
  if (problems.length === 0) return [];

  const diagnostics = after.diagnostics.length > 0 ? known() : [];
  const old = groupBy(checkCatalogue({ catalogue: before, diagnostics }, only), problemKey);
  // Untouched files claim the known problems first, so that the blame falls on a changed one.
  return problems
    .toSorted((a, b) => Number(changed.has(a.file)) - Number(changed.has(b.file)))
    .filter((problem) => !old.get(problemKey(problem))?.pop());
}

function changedFiles(before: Catalogue, after: Catalogue): Set<string> {
  const texts = new Map(before.files.map(({ file, text }) => [file, text]));
  const written = after.files.filter(({ file, text }) => texts.get(file) !== text);
  for (const { file } of after.files) texts.delete(file);
  return new Set([...written.map(({ file }) => file), ...texts.keys()]);
}

/**
 * Undefined is all of them. That holds when the settings change, and when a team has made an error of a warning, since
 * some warnings come from what all the records have in common.
 */
function filesToCheck(before: Catalogue, after: Catalogue, changed: Set<string>): Set<string> | undefined {
  const isNewConfig = JSON.stringify(before.config) !== JSON.stringify(after.config);
  if (isNewConfig || Object.values(after.config.rules).includes("error")) return undefined;
  const namesOf = ({ id, aliases }: CatalogueRecord): string[] => [id, ...aliases].map((name) => name.toLowerCase());
  const reached = [before, after].flatMap((catalogue) => {
    const records = catalogue.records.filter(({ source }) => changed.has(source.file));
    // Two records with one id are reported on only one of them.
    const names = new Set(records.flatMap(namesOf));
    const namesakes = catalogue.records.filter((record) => namesOf(record).some((name) => names.has(name)));
    return [...connectedRecords(catalogue, namesakes)];
  });
  return new Set([...changed, ...reached.map(({ source }) => source.file)]);
}

/**
 * The same for one problem before and after a change. It leaves out the file, since a record that moves takes its
 * problems along, and the suggestion, which depends on what else is in the catalogue.
 */
function problemKey({ rule, message }: Diagnostic): string {
  return `${rule} ${withoutSuggestion(message)}`;
}
