import { Option } from "commander";
import { collect } from "./command.ts";

const ANY_REPOSITORY = "a clone of the cited code, if not the catalogue's own; repeat as NAME=FOLDER for others";

/** Yields what `findCheckouts` takes. */
export function repoOption(description = ANY_REPOSITORY): Option {
  return new Option("--repo <folder>", description).argParser(collect);
}
