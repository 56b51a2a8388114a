/** What all commands share: `--dir`, common flags, and an example in `--help`. */
import { Command, Option } from "commander";
import { UsageError } from "../base/text/errors.ts";
import { DEFAULT_FOLDER, findFolder } from "../catalogue/load/find-folder.ts";

export interface CommonOptions {
  dir: string;
}

/** Each example is the arguments after the command's name. */
export function command(name: string, description: string, ...examples: string[]): Command {
  const lines = examples.map((example) => `  findings ${name} ${example}`.trimEnd());
  return new Command(name)
    .description(description)
    .option("--dir <folder>", "the catalogue's folder; the default is looked for here and above", DEFAULT_FOLDER)
    .hook("preAction", (self) => {
      if (self.opts().dir === "") throw new UsageError("--dir is empty. Name the catalogue's folder, or leave it out.");
      if (self.getOptionValueSource("dir") === "default") self.setOptionValueWithSource("dir", findFolder(), "default");
    })
    .addHelpText("after", `\n${lines.length > 1 ? "Examples" : "Example"}:\n${lines.join("\n")}`);
}

/** The parser of a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Ids may also be typed as `QU-1,QU-2`. An empty argument, as from an unset variable, must not mean none or all. */
export function splitIds(typed: readonly string[]): string[] {
  const ids = typed.flatMap((argument) => argument.split(/[\s,]+/).filter(Boolean));
  if (typed.length > 0 && ids.length === 0) throw new UsageError(`"${typed[0]}" names no record. Give an id.`);
  return ids;
}

/** The first format is the default. */
export function formatOption(formats: readonly string[]): Option {
  return new Option("--format <format>", "the form of the result").choices(formats).default(formats[0]);
}

export function junitOption(): Option {
  return new Option("--junit <reports...>", "test results to judge findings by: JUnit files, folders or globs");
}

export function dryRunOption(): Option {
  return new Option("--dry-run", "say what would change, and write nothing");
}
