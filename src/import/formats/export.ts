/** Our own JSON export, which comes back as it was: only what the export derived is left out. */
import { z } from "zod";
import { FORMAT_VERSION } from "../../../schema/config.ts";
import { fieldsWith } from "../../../schema/fields.ts";
import { isMapping } from "../../../schema/values.ts";
import type { Source } from "../../base/text/diagnostic.ts";
import { refuseDeepNesting } from "../../base/text/limits.ts";
import { portablePath } from "../../base/text/portable-path.ts";
import { findRecord } from "../../catalogue/model/model.ts";
import {
  type Context,
  type Draft,
  type Format,
  type Note,
  problemAt,
  type Reading,
  type RecordType,
  refusal,
  skipped,
} from "../pipeline/draft.ts";
import { isSafeRecordPath } from "../pipeline/sources.ts";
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
    version: z.literal(FORMAT_VERSION, `this release reads version ${FORMAT_VERSION}`).optional(),
    findings: z.array(record).optional(),
    decisions: z.array(record).optional(),
    checksums: z.record(z.string(), z.string()).optional(),
    files: z.record(z.string(), z.string()).optional(),
  })
  .refine(({ findings, decisions }) => findings ?? decisions, 'there is no "findings" or "decisions"');

const DERIVED = ["type", "area", "runtimesDerived", "components", "relations", "links", "backlinks"];

export const exportFormat: Format = {
  // Another tool's report may also have "findings", but not with a verification.
  accepts: ({ text }) =>
    /^\s*\{/.test(text) && /"decisions"\s*:\s*\[|"findings"\s*:\s*\[\s*\]|"verification"\s*:/.test(text),
  read: (sources, context) => sources.map((source) => readExport(source, context)),
};

function readExport(source: Source, { catalogue }: Context): Reading {
  const data = parseJson(source, exported, "the JSON of `findings export`");
  const { findings = [], decisions = [], checksums = {}, files } = data;
  for (const [name, text] of Object.entries(files ?? {})) {
    const [problem] = refuseDeepNesting({ file: name, text });
    if (problem) throw refusal(problemAt({ file: source.file, line: 1 }, `At files.${name}: ${problem.message}`));
  }
  const lineOf = lineFinder(source.text);
  const ids = new Set(
    [...findings, ...decisions].flatMap(({ id, aliases = [] }) => [id, ...aliases]).map((id) => id.toLowerCase()),
  );
  const exists = (id: unknown): boolean =>
    ids.has(String(id).toLowerCase()) || Boolean(findRecord(catalogue, String(id)));
  const notes: Note[] = [];

  const draftOf = (type: RecordType, { id, body, file, ...rest }: z.output<typeof record>): Draft => {
    const origin = { file: source.file, line: lineOf(`"id": ${JSON.stringify(id)},`) };
    const stated = without(rest, rest.runtimesDerived ? [...DERIVED, "runtimes"] : DERIVED);
    if (rest.evidence)
      stated.evidence = rest.evidence.map((item) => (isMapping(item) ? without(item, ["anchor", "citations"]) : item));

    // A filtered export may name records that it leaves out.
    for (const field of fieldsWith("inverse")) {
      const missing = [stated[field] ?? []].flat().filter((other) => !exists(other));
      if (missing.length === 0) continue;
      notes.push(skipped(origin, `"${field}: ${missing.join(", ")}" of ${id}, since no record has that id.`));
      if (Array.isArray(stated[field])) stated[field] = stated[field].filter(exists);
      else delete stated[field];
      if (field === "duplicateOf") stated.resolution ??= `Duplicate of ${missing[0]}.`;
    }
    const path = file && isSafeRecordPath(file) ? portablePath(file) : undefined;
    const checksum = checksums[id];
    return { origin, type, id, prefix: "", author: "export", checksum, stated, derived: {}, defaults: {}, body, path };
  };
  return {
    drafts: [
      ...findings.map((each) => draftOf("finding", each)),
      ...decisions.map((each) => draftOf("decision", each)),
    ],
    notes,
    legend: { origin: { file: source.file, line: 1 }, files },
  };
}

function without(fields: Record<string, unknown>, keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
}
