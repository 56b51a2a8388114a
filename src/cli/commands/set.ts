import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import { isAssignment } from "../../authoring/assignment.ts";
import type { FieldChange } from "../../authoring/set.ts";
import { setFields } from "../../operations/set.ts";
import { UsageError } from "../../text/errors.ts";
import { type CommonOptions, collect, command, dryRunOption, formatOption } from "../command.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import { columns, paint, type Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  runtime?: string[];
  format: "text" | "json";
  dryRun?: boolean;
}

export const set = ({ print, printJson, progress, tell }: Terminal): Command =>
  command(
    "set",
    "change fields of records: all of them, or none",
    "RM-10 RM-11 owner=platform reviewed=today",
    "RM-10 tags+=history deferUntil= extra.ticket=OPS-12",
    "RM-10 --runtime temporal status=fixed 'fixedIn+=!279'",
  )
    .usage("[options] ID... KEY=VALUE...")
    .argument("<arguments...>", "ids, then KEY=VALUE to set, KEY= to remove, KEY+=ITEM or KEY-=ITEM for a list")
    .option("--runtime <name>", "set the fields on this runtime alone; may be repeated", collect)
    .addOption(formatOption(["text", "json"]))
    .addOption(dryRunOption())
    .action(async (typed: string[], { dir, runtime, format, dryRun }: Options) => {
      const first = typed.findIndex(isAssignment);
      if (first < 1)
        throw new UsageError("Name the records, then what to change, as in `findings set QU-07 owner=core`.");
      const ids = typed.slice(0, first).flatMap((argument) => argument.split(/[\s,]+/).filter(Boolean));

      progress("Reading the catalogue…");
      const assignments = typed.slice(first);
      const { changes, warnings, advice } = await setFields({ dir, ids, assignments, runtimes: runtime, dryRun });

      if (warnings.length > 0) tell(`${diagnosticsText(warnings)}\n`);
      if (format === "json") printJson({ changes });
      else if (changes.length > 0) print(columns(changes.map(describe)));
      const records = new Set(changes.map(({ id }) => id)).size;
      tell(records ? `${dryRun ? "Would change" : "Changed"} ${count(records, "record")}.` : "Nothing to change.");
      for (const line of advice) tell(line);
    });

function describe({ id, field, runtime, from, to }: FieldChange): string[] {
  const show = (value: unknown): string => {
    if (value === null) return paint("dim", "none");
    if (Array.isArray(value)) return field === "evidence" ? count(value.length, "item") : `[${value.join(", ")}]`;
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  };
  return [paint("bold", id), runtime ? `${field} on ${runtime}` : field, `${show(from)} → ${show(to)}`];
}
