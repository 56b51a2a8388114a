import type { Catalogue } from "../catalogue/model/model.ts";
import type { FileChange } from "../catalogue/write/write.ts";
import { saveChanges } from "../operations/save.ts";
import { checkCatalogue } from "../rules/check.ts";
import { diagnosticsText } from "./reporters/diagnostics-text.ts";
import type { Terminal } from "./terminal.ts";

/** Saves an author's changes, and shows the warnings that they bring. */
export function saveAndWarn(
  tell: Terminal["tell"],
  catalogue: Catalogue,
  changes: readonly FileChange[],
  dryRun?: boolean,
): Catalogue {
  const after = saveChanges(catalogue, changes, dryRun);
  const paths = new Set(changes.map(({ path }) => path));
  const changed = new Set(after.files.filter(({ path }) => paths.has(path)).map(({ file }) => file));
  const problemsOf = (catalogue: Catalogue) => checkCatalogue({ catalogue, diagnostics: [] });

  const problems = problemsOf(after).filter(({ file }) => changed.has(file));
  const known = new Set(problems.length > 0 ? problemsOf(catalogue).map(({ message }) => message) : []);
  const added = problems.filter(({ message }) => !known.has(message));
  if (added.length > 0) tell(`${diagnosticsText(added)}\n`);
  return after;
}
