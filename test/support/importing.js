import { assembleCatalogue, loadCatalogue } from "../../src/catalogue/load/load.ts";
import { recordJson } from "../../src/export/json.ts";
import { importFiles } from "../../src/import/pipeline/import.ts";
import { saveChanges } from "../../src/operations/save.ts";
import { project } from "./project.js";

/** Imports without starting the bin. `again` imports more into the same catalogue. */
export function importing(sources, options = {}, existing = {}) {
  const repository = project(existing);
  const dir = repository.path("findings");
  const again = (files, options = {}) => {
    repository.write(files);
    const isThere = Object.keys(repository.snapshot()).some((path) => path.startsWith("findings/"));
    const before = isThere ? loadCatalogue(dir) : assembleCatalogue(dir, []);
    const paths = new Set(Object.keys(files).map((path) => repository.path(path.split("/")[0])));
    const result = importFiles(before.catalogue, [...paths], options, saveChanges);
    const { catalogue } = loadCatalogue(dir);
    const records = Object.fromEntries(catalogue.records.map((record) => [record.id, recordJson(record)]));
    const notes = result.notes.map(({ line, message }) => `${line}: ${message}`);
    return { ...result, notes, catalogue, records, repository, again };
  };
  return again(sources, options);
}

/** The first problem that stops an import, as `line: message`, or else the error's own message. */
export function refusalOf(sources, options) {
  try {
    importing(sources, options);
  } catch (error) {
    const [first] = error.diagnostics ?? [];
    return first ? `${first.line}: ${first.message}` : error.message;
  }
  throw new Error("The import succeeded.");
}

/** A GFM table from rows whose cells are separated by ` | `. */
export function table(header, ...rows) {
  return `${[header, header.replace(/[^|]+/g, "---"), ...rows].map((row) => `| ${row} |`).join("\n")}\n`;
}
