/** Our own JSON export, which comes back as it was: only what the export derived is left out. */
import { z } from "zod";
import { FORMAT_VERSION } from "../../../schema/config.ts";
import { fieldsWith } from "../../../schema/fields.ts";
import { isMapping } from "../../../schema/values.ts";
import type { Source } from "../../base/text/diagnostic.ts";
import { portablePath } from "../../base/text/portable-path.ts";
import { CONFIG_FILE } from "../../catalogue/load/parse-config.ts";
import { isRecordPath } from "../../catalogue/load/read-files.ts";
import { findRecord } from "../../catalogue/model/model.ts";
import { type Context, type Draft, type Format, type Note, type Reading, skipped } from "../pipeline/draft.ts";
import { lineFinder, parseJson } from "./parse-json.ts";

const record = z.looseObject({
  id: z.string(),
  body: z.string().optional(),
  file: z.string().optional(),
  aliases: z.array(z.string()).optional(),
  evidence: z.array(z.unknown()).optional(),
});

const exported = z
  .object({
    version: z.literal(FORMAT_VERSION, `this release reads version ${FORMAT_VERSION}`),
    findings: z.array(record),
    decisions: z.array(record),
    checksums: z.record(z.string(), z.string()),
    files: z.record(z.string(), z.string()),
  })
  .partial()
  .refine(({ findings, decisions }) => findings ?? decisions, 'there is no "findings" or "decisions"');

const DERIVED = ["type", "area", "runtimesDerived", "components", "relations", "links", "backlinks"];

export const exportFormat: Format = {
  // Another tool's report may also have "findings", but not with a verification.
  accepts: ({ text }) =>
    /^\s*\{/.test(text) && /"decisions"\s*:\s*\[|"findings"\s*:\s*\[\s*\]|"verification"\s*:/.test(text),
  read: (sources, context) => sources.map((source) => readExport(source, context)),
};

function readExport(source: Source, { catalogue }: Context): Reading {
  const {
    findings = [],
    decisions = [],
    checksums,
    files,
  } = parseJson(source, exported, "the JSON of `findings export`");
  const lineOf = lineFinder(source.text);
  const records = [...findings, ...decisions];
  const ids = new Set(records.flatMap(({ id, aliases = [] }) => [id, ...aliases]).map((id) => id.toLowerCase()));
  const exists = (id: unknown): unknown => ids.has(String(id).toLowerCase()) || findRecord(catalogue, String(id));
  const notes: Note[] = [];

  const drafts = records.map(({ id, body, file, ...rest }, index): Draft => {
    const origin = { file: source.file, line: lineOf(`"id": ${JSON.stringify(id)},`) };
    const stated = without(rest, rest.runtimesDerived ? [...DERIVED, "runtimes"] : DERIVED);
    stated.evidence &&= rest.evidence?.map((item) => (isMapping(item) ? without(item, ["anchor", "citations"]) : item));

    // A filtered export may name records that it leaves out.
    for (const field of fieldsWith("inverse")) {
      const missing = [stated[field] ?? []].flat().filter((other) => !exists(other));
      if (missing.length === 0) continue;
      notes.push(skipped(origin, `"${field}: ${missing.join(", ")}" of ${id}, since no record has that id.`));
      if (Array.isArray(stated[field])) stated[field] = stated[field].filter(exists);
      else delete stated[field];
      if (field === "duplicateOf") stated.resolution ??= `Duplicate of ${missing[0]}.`;
    }
    const type = index < findings.length ? "finding" : "decision";
    const [path, checksum] = [file && isSafePath(file) ? portablePath(file) : undefined, checksums?.[id]];
    return { origin, type, id, prefix: "", author: "export", checksum, stated, derived: {}, defaults: {}, body, path };
  });

  const minutes = Object.entries(files ?? {}).filter(([path]) => isSafePath(path));
  const own = files && { introduction: files["README.md"], exported: { settings: files[CONFIG_FILE], minutes } };
  return { drafts, notes, legend: { origin: { file: source.file, line: lineOf(`"${CONFIG_FILE}":`) }, ...own } };
}

/** Whether it stays within the catalogue. */
function isSafePath(path: string): boolean {
  return isRecordPath(path) && !/^\/|[\\:\p{Cc}]/u.test(path);
}

function without(fields: Record<string, unknown>, keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
}
