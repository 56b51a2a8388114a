/** Sees to it that no command drops a flag in silence. */
import type { Command, Option } from "commander";
import { UsageError } from "../base/text/errors.ts";
import type { Terminal } from "./terminal.ts";

/** How a flag's description says that it needs another: `with --fix: …`, or `with --format csv or --out: …`. */
const NEEDS = /^with (--[^:]+):/;

export function checkFlags(command: Command, { warn }: Terminal): Command {
  refuseOverwrites(command);
  return command.hook("preAction", () => {
    for (const option of command.options) {
      const [, needs] = NEEDS.exec(option.description) ?? [];
      if (needs && isGiven(command, option) && !needs.split(/, | or /).some((flag) => isMet(command, flag)))
        warn(`${option.long} has no effect without ${needs}.`);
    }
  });
}

/** Commander keeps the last of two values. A flag that gathers its values in a list loses none. */
function refuseOverwrites(command: Command): void {
  const given = new Map<string, { value: unknown; typed: string }>();
  for (const option of command.options) {
    command.on(`option:${option.name()}`, (argument?: string) => {
      const value = command.getOptionValue(option.attributeName());
      const typed = [option.long, argument].filter(Boolean).join(" ");
      const earlier = given.get(option.attributeName());
      if (earlier && earlier.value !== value && !Array.isArray(value))
        throw new UsageError(`Both ${earlier.typed} and ${typed} were given, and only one can hold. Leave one out.`);
      given.set(option.attributeName(), { value, typed });
    });
  }
}

function isGiven(command: Command, option: Option): boolean {
  return command.getOptionValueSource(option.attributeName()) === "cli";
}

/** `flag` is `--fix`, or `--format csv`. */
function isMet(command: Command, flag: string): boolean {
  const [long, value] = flag.split(" ");
  const option = command.options.find((each) => each.long === long);
  if (!option) return false;
  return value === undefined ? isGiven(command, option) : command.getOptionValue(option.attributeName()) === value;
}
