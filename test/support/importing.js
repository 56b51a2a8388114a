import { messageOf } from "../../src/base/text/errors.ts";
import { loadCatalogue } from "../../src/catalogue/load/load.ts";
import { spellFlag } from "../../src/cli/terminal.ts";
import { createContext } from "../../src/commands/context.ts";
import { execute } from "../../src/commands/execute.ts";
import importCommand from "../../src/commands/import.ts";
import { recordJson } from "../../src/export/json.ts";
import { project } from "./project.js";

/** Imports `sources` into a project, or into a new one with these files. `again` imports more into the same catalogue. */
export function importing(sources, options = {}, existing = {}) {
  const repository = existing.dir ? existing : project(existing);
  const dir = repository.path("findings");
  const again = async (files, options = {}) => {
    repository.write(files);
    const paths = new Set(Object.keys(files).map((path) => repository.path(path.split("/")[0])));
    const result = (
      await execute(
        importCommand,
        { paths: [...paths], ...options, format: "json" },
        createContext({ dir, spell: spellFlag }),
      )
    ).output;
    const { catalogue } = loadCatalogue(dir);
    const records = Object.fromEntries(catalogue.records.map((record) => [record.id, recordJson(record)]));
    const notes = result.notes.map(({ line, message }) => `${line}: ${message}`);
    const guesses = result.review.map(({ id, kind }) => `${id} ${kind}`);
    return { ...result, notes, guesses, catalogue, records, repository, again };
  };
  return again(sources, options);
}

/** The first problem that stops an import, as `line: message`, or else the error's own message. */
export async function refusalOf(sources, options) {
  try {
    await importing(sources, options);
  } catch (error) {
    const [first] = error.diagnostics ?? [];
    return first ? `${first.line}: ${first.message}` : messageOf(error, spellFlag);
  }
  throw new Error("The import succeeded.");
}

/** A GFM table from rows whose cells are separated by ` | `. */
export function table(header, ...rows) {
  return `${[header, header.replace(/[^|]+/g, "---"), ...rows].map((row) => `| ${row} |`).join("\n")}\n`;
}

/** Each record as `id field field …`. */
export function summarise({ records }, ...fields) {
  return Object.values(records).map((record) => [record.id, ...fields.map((field) => record[field])].join(" "));
}
