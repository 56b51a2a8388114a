import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import { adviceOn } from "../../authoring/advice.ts";
import { isAssignment } from "../../authoring/assignment.ts";
import { type FieldChange, planSet } from "../../authoring/set.ts";
import { openForAuthoring } from "../../catalogue/query/find.ts";
import { UsageError } from "../../text/errors.ts";
import { type CommonOptions, command, dryRunOption, formatOption } from "../command.ts";
import { saveAndWarn } from "../save.ts";
import { columns, paint, type Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  runtime?: string;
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
    .option("--runtime <name>", "set status, resolution, fixedIn or provenBy on this runtime alone")
    .addOption(formatOption(["text", "json"]))
    .addOption(dryRunOption())
    .action((typed: string[], { dir, runtime, format, dryRun }: Options) => {
      const first = typed.findIndex(isAssignment);
      if (first < 1)
        throw new UsageError("Name the records, then what to change, as in `findings set QU-07 owner=core`.");
      const ids = typed.slice(0, first).flatMap((argument) => argument.split(/[\s,]+/).filter(Boolean));

      progress("Reading the catalogue…");
      const loaded = openForAuthoring(dir);
      const { changes, files } = planSet(loaded, ids, typed.slice(first), runtime);
      const after = saveAndWarn(tell, loaded.catalogue, files, dryRun);

      if (format === "json") printJson({ changes });
      else if (changes.length > 0) print(columns(changes.map(describe)));
      if (files.length === 0) tell("Nothing to change.");
      else tell(`${dryRun ? "Would change" : "Changed"} ${count(files.length, "record")}.`);
      for (const change of changes) for (const advice of adviceOn(after, change)) tell(advice);
    });

function describe({ id, field, runtime, from, to }: FieldChange): string[] {
  const show = (value: unknown): string => {
    if (value === null) return paint("dim", "none");
    if (Array.isArray(value)) return field === "evidence" ? count(value.length, "item") : `[${value.join(", ")}]`;
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  };
  return [paint("bold", id), runtime ? `${field} on ${runtime}` : field, `${show(from)} → ${show(to)}`];
}
