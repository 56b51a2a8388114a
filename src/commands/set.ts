import { z } from "zod";
import { FIELDS } from "../../schema/fields.ts";
import { count } from "../../schema/wording.ts";
import { editsSetting } from "../authoring/edit/edit.ts";
import { isAssignment, parseEdit } from "../authoring/edit/parse-edit.ts";
import { setFields } from "../authoring/edit/set-fields.ts";
import { UsageError } from "../base/text/errors.ts";
import { defineCommand } from "./define.ts";
import { dryRun, ids, noFlag, option, optionalText, repos, texts } from "./inputs.ts";
import { changeNotes, changesText } from "./output/field-changes.ts";
import { meaningsOf, oneWord, vocabulary } from "./vocabulary.ts";

const NOTHING_NAMED = "Name the records, then what to change, as in `findings set QU-07 owner=core`.";
const value = z.union([z.string(), z.boolean(), z.array(z.string())]);

export default defineCommand({
  examples: [
    "RM-10 RM-11 owner=platform reviewed=today",
    "RM-10 tags+=history deferUntil= extra.ticket=OPS-12",
    "RM-10 --runtime temporal status=fixed 'fixedIn+=!279'",
    "RM-10 'evidence.2=live: seen in 3 of 10 runs' 'body+=It also drops retries.'",
  ],
  input: {
    ids: noFlag(ids),
    changes: noFlag(texts.optional()),
    fields: noFlag(z.partialRecord(z.enum(Object.keys(FIELDS)), value).optional()),
    runtime: option("name", "set the fields on this runtime alone; may be repeated", texts.optional()),
    body: option("markdown", "the same as body=MARKDOWN", optionalText),
    repos,
    dryRun,
  },
  operands: {
    usage: "ID... KEY=VALUE...",
    description: "ids, then KEY=VALUE to set, KEY= to remove, KEY+=ITEM or KEY-=ITEM for a list",
    read(words) {
      const first = words.findIndex(isAssignment);
      if (first === 0) throw new UsageError(NOTHING_NAMED);
      return first < 0 ? { ids: words } : { ids: words.slice(0, first), changes: words.slice(first) };
    },
  },

  run({ ids, changes = [], fields = {}, body, runtime, repos, dryRun }, { dir, reload, spell, progress }) {
    const edits = [...editsSetting(fields), ...changes.map(parseEdit), ...editsSetting({ body })];
    if (edits.length === 0) throw new UsageError(NOTHING_NAMED);
    progress("Reading the catalogue…");
    return setFields({ dir, reload, spell, ids, edits, runtimes: runtime, repos, dryRun });
  },

  formats: { text: changesText, json: ({ changes }) => ({ changes }) },
  notes(result, { dryRun }) {
    const records = count(new Set(result.changes.map(({ id }) => id)).size, "record");
    return changeNotes(result, `${dryRun ? "Would change" : "Changed"} ${records}.`);
  },

  tool: {
    description: "Change records: all of them, or none. For a finding that you fixed, use `close`.",
    effect: "changes",
    input({ ids, changes, repos, dryRun }, catalogue) {
      const { statuses, decisionStatuses } = catalogue.config;
      return {
        ids,
        status: oneWord([...statuses, ...decisionStatuses], `${meaningsOf(statuses)} The others are for decisions.`),
        resolution: optionalText.describe("Why it is closed."),
        severity: oneWord(vocabulary(catalogue, "severity"), "As for `new`."),
        verification: oneWord(vocabulary(catalogue, "verification"), "As for `new`."),
        changes: changes.describe(
          'Any other field: KEY=VALUE sets, KEY= removes, KEY+=ITEM and KEY-=ITEM change a list. Such as "owner=platform", "fixedIn+=!279", "evidence+=src/a.ts:10", "evidence.2=NEW TEXT" or "body+=A paragraph."',
        ),
        runtime: oneWord(vocabulary(catalogue, "runtimes"), "Change it on this runtime alone."),
        repos,
        dryRun,
      };
    },
    prepare({ ids, changes, runtime, repos, dryRun, ...fields }) {
      if (!changes?.length && Object.keys(fields).length === 0)
        throw new UsageError("Say what to change, with status, severity or changes.");
      return { ids, changes, fields, runtime: runtime ? [runtime] : [], repos, dryRun };
    },
  },
});
