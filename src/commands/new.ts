import { z } from "zod";
import { EVIDENCE_KINDS } from "../../schema/evidence.ts";
import { word } from "../../schema/values.ts";
import { didYouMean } from "../../schema/wording.ts";
import { editsSetting } from "../authoring/edit/edit.ts";
import { parseEdit } from "../authoring/edit/parse-edit.ts";
import { createRecord } from "../authoring/filing/create-record.ts";
import { parseRecordJson, readWholeRecord } from "../authoring/filing/record-json.ts";
import { knownAreas } from "../authoring/ids/next-id.ts";
import { UsageError } from "../base/text/errors.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { defineCommand } from "./define.ts";
import { dryRun, flag, noFlag, operand, option, optionalText, repos, texts } from "./inputs.ts";
import { diagnosticsNote } from "./output/diagnostics.ts";
import { warning } from "./output/style.ts";
import { anyWords, meaningsOf, oneWord, vocabulary } from "./vocabulary.ts";

const EVIDENCE = `Each item cites lines as they are on disk: "src/retry.ts:84-104 (why it matters)". An item that is no site of the defect starts with its kind, as in "live: seen in 3 of 10 runs". Kinds: ${EVIDENCE_KINDS.slice(1).join(", ")}.`;

export default defineCommand({
  examples: [
    `QU "Retry drops the deadline" severity=S1 'evidence+=worker/src/retry.ts:84-104'`,
    `--decision ADR "Retry at most three times"`,
    "- < finding.json",
  ],
  input: {
    area: operand("area", "the prefix of its id or the area's name, or - to read a JSON record from stdin", z.string()),
    title: operand("title", "one line, in quotes", optionalText),
    changes: operand("fields", "KEY=VALUE or KEY+=ITEM, as for `set`", texts.optional()),
    fields: noFlag(z.looseObject({}).optional()),
    decision: flag("record a decision; implied in an area that holds only decisions"),
    body: option("markdown", "the description", optionalText),
    repos,
    dryRun,
  },

  async run({ area, title, changes = [], fields, decision, body, ...where }, context) {
    const { dir, reload, spell, readStdin, progress } = context;
    if (area !== "-" && title === undefined)
      throw new UsageError(`The title is missing. Give the area and a title, as in: findings new QU "It drops jobs"`);
    const record = area === "-" ? parseRecordJson(await readStdin()) : readWholeRecord({ ...fields, area, title });
    // The title is an edit too, so that a second one is refused like any field that is given twice.
    const edits =
      area === "-"
        ? [...editsSetting({ body }), ...(title ? [title, ...changes] : []).map(parseEdit)]
        : [...editsSetting({ body, title }), ...changes.map(parseEdit)];
    progress("Reading the catalogue…");
    return createRecord({ ...record, edits, decision: record.decision || decision, dir, reload, spell, ...where });
  },

  formats: {
    text: ({ file }) => file,
    json({ id, file, duplicates, warnings, advice }) {
      const remarks = Object.entries({ duplicates, warnings, advice }).filter(([, list]) => list.length > 0);
      return { id, file, ...Object.fromEntries(remarks) };
    },
  },
  notes({ id, area, knownAreas, warnings, duplicates, advice }, { dryRun }) {
    const ending = knownAreas.includes(area) ? "." : `, in a new area.${didYouMean(area, knownAreas)}`;
    const merge = `run \`findings merge ${id} --into ${duplicates[0]?.id}\``;
    return [
      diagnosticsNote(warnings),
      `${dryRun ? "Would create" : "Created"} ${id}${ending}`,
      ...advice,
      ...duplicates.map(({ id, status, title, reason }) =>
        warning(`It may repeat ${id} (${status}): ${title}\n  ${reason}`),
      ),
      duplicates[0] && `If it does, ${dryRun ? "add your evidence to that one with `findings set`" : merge}.`,
    ];
  },

  tool: {
    description:
      "File a defect that you found and are not fixing now, or record a decision. It takes the next id, checks and pins the cited lines, and names likely duplicates. With dryRun, it tells you of those first.",
    effect: "adds",
    input({ body, fields, repos, dryRun }, catalogue) {
      const { verifications, provenances = [] } = catalogue.config;
      const severities = vocabulary(catalogue, "severity");
      return {
        area: areaOf(catalogue),
        title: z.string().describe("What is wrong, in one line."),
        body: body.describe("Markdown: what happens, when, and what it costs."),
        evidence: texts.optional().describe(EVIDENCE),
        severity: oneWord(severities, meaningsOf(severities)),
        verification: oneWord(verifications, meaningsOf(verifications)),
        provenance: anyWords(provenances, `How it was found. ${meaningsOf(provenances)}`.trim()),
        runtimes: anyWords(vocabulary(catalogue, "runtimes"), "Default: those of the cited paths. [] is shared code."),
        type: word("a type of record", ["finding", "decision"]).optional(),
        fields: fields.describe("Any other fields, such as owner, tags, related or witnessedBy."),
        repos,
        dryRun,
      };
    },
    prepare({ area, title, fields, repos, dryRun, ...named }) {
      return { area, title, fields: { ...fields, ...named }, repos, dryRun };
    },
  },
});

/** A team that has declared its areas gets no new one from an agent's slip. */
function areaOf(catalogue: Catalogue): z.ZodType<string> {
  const { areas } = catalogue.config;
  const known = knownAreas(catalogue);
  const names = known.map((prefix) => (areas[prefix] ? `${prefix}: ${areas[prefix]}` : prefix)).join("; ");
  if (Object.keys(areas).length === 0)
    return z.string().describe(`The letters that its id starts with. In use: ${names || "none"}.`);
  const synonyms = Object.fromEntries(Object.entries(areas).map(([prefix, name]) => [name, prefix]));
  return word("an area", known, { synonyms, extensible: true }).describe(`The prefix of its id. ${names}.`);
}
