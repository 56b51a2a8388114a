import type { Command } from "commander";
import { openCache } from "../../base/cache/open.ts";
import { isError } from "../../base/text/diagnostic.ts";
import { DUPLICATE_ID } from "../../catalogue/load/duplicate-ids.ts";
import { loadCatalogue } from "../../catalogue/load/load.ts";
import { requireRecord } from "../../catalogue/query/find.ts";
import { recordJson } from "../../export/json.ts";
import { type CommonOptions, command, formatOption } from "../command.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import { recordText } from "../reporters/record-text.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  format: "text" | "json";
}

export const show = ({ print, printJson, progress, tell, fail, warn }: Terminal): Command =>
  command("show", "print one record, with what links to it", "RM-10")
    .argument("<id>", "an id or alias, in any case")
    .addOption(formatOption(["text", "json"]))
    .action((id: string, { dir, format }: Options) => {
      progress("Reading the catalogue…");
      const loaded = loadCatalogue(dir, openCache(dir, warn));
      const record = requireRecord(loaded, id);
      if (format === "json") printJson(recordJson(record));
      else print(recordText(loaded.catalogue, record));

      const problems = loaded.diagnostics.filter(
        ({ file, rule }) => file === record.source.file || rule === DUPLICATE_ID,
      );
      if (problems.length === 0) return;
      tell(`\n${diagnosticsText(problems)}`);
      if (problems.some(isError)) fail();
    });
