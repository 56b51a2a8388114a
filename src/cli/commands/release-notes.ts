import type { Command } from "commander";
import { url } from "../../../schema/values.ts";
import { UsageError } from "../../base/text/errors.ts";
import { type ReleaseNotesOptions, releaseNotes } from "../../triage/release/notes.ts";
import { command, formatOption } from "../command.ts";
import { releaseNotesJson, releaseNotesMarkdown } from "../reporters/release-notes.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends ReleaseNotesOptions {
  format: "markdown" | "json";
  site?: string;
}

export const releaseNotesCommand = ({ printData, printJson, tell, warn, fail }: Terminal): Command =>
  command(
    "release-notes",
    "list what a release fixed, what is new, and its known issues",
    "--since v2.3",
    "--since v2.3 --until v2.4 --runtime temporal",
  )
    .requiredOption("--since <revision>", "the previous release")
    .option("--until <revision>", "this release (default: HEAD)")
    .option("--runtime <name>", "go by the status on this runtime, and include what it inherits")
    .option("--site <url>", "the site's address, for links (default: `site` in catalogue.yaml)")
    .addOption(formatOption(["markdown", "json"]))
    .action((options: Options) => {
      const problem = options.site && url.safeParse(options.site).error?.issues[0]?.message;
      if (problem) throw new UsageError(`--site: ${problem}`);
      const notes = releaseNotes(options);
      if (options.format === "json") printJson(releaseNotesJson(notes));
      else printData(releaseNotesMarkdown(notes, options.site));

      for (const warning of [...notes.warnings, ...notes.errors]) warn(warning);
      if (notes.errors.length === 0) return;
      tell("Some files could not be read whole. Check by hand where their findings belong.");
      fail();
    });
