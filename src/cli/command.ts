/** What all commands share: `--dir`, an example in `--help`, and the way into the catalogue. */
import { Command, Option } from "commander";
import { count } from "../../schema/wording.ts";
import { loadCatalogue } from "../catalogue/load/load.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { isError } from "../text/diagnostic.ts";
import { CatalogueError } from "../text/errors.ts";
import { progress } from "./terminal.ts";

export interface CommonOptions {
  dir: string;
}

/** Each example is the arguments after the command's name. */
export function command(name: string, description: string, ...examples: string[]): Command {
  const lines = examples.map((example) => `  findings ${name} ${example}`.trimEnd());
  return new Command(name)
    .description(description)
    .option("--dir <folder>", "the catalogue's folder", "findings")
    .addHelpText("after", `\n${lines.length > 1 ? "Examples" : "Example"}:\n${lines.join("\n")}`);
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

/** The catalogue, for a command whose answer would be wrong if a file could not be read. */
export function openCatalogue(dir: string): Catalogue {
  progress("Reading the catalogue…");
  const { catalogue, diagnostics } = loadCatalogue(dir);
  const errors = diagnostics.filter(isError);
  if (errors.length > 0)
    throw new CatalogueError(`The catalogue has ${count(errors.length, "error")} to correct first.`, errors);
  return catalogue;
}
