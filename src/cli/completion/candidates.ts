/** What may come next on a command line. It reads the commands' own definitions, so a new flag needs nothing here. */
import type { Command, Option } from "commander";
import { type Word, wordsNamed } from "../../commands/vocabulary.ts";
import { after, valuesOf } from "./values.ts";

/** `words` follow the program's name, and the last is the one being typed. No candidates means a file's name. */
export function candidates(program: Command, words: readonly string[]): Word[] {
  const word = words.at(-1) ?? "";
  return offers(program, words.slice(0, -1), word).filter(({ name }) =>
    name.toLowerCase().startsWith(word.toLowerCase()),
  );
}

function offers(program: Command, [name, ...before]: readonly string[], word: string): Word[] {
  if (name === undefined && word.startsWith("-")) return flagsOf(program);
  if (name === undefined || name === "help")
    return program.commands.map((each) => ({ name: each.name(), meaning: each.description() }));
  const command = program.commands.find((each) => each.name() === name);
  if (!command) return [];

  const [, joinedFlag, joinedValue] = /^(--[\w-]+)=(.*)$/s.exec(word) ?? [];
  const { pending, ...line } = readLine(command, joinedFlag ? [...before, joinedFlag] : before);
  if (word.startsWith("-") && !(joinedFlag ? pending : pending?.required)) return flagsOf(command);
  const all = command.registeredArguments;
  const input = pending ?? all[line.operands.length] ?? all.find(({ variadic }) => variadic);
  if (!input) return [];
  const values = input.argChoices
    ? wordsNamed(input.argChoices)
    : valuesOf(pending?.long ?? input.name(), { ...line, word: joinedValue ?? word });
  return after(joinedFlag ? `${joinedFlag}=` : "", values);
}

/** Commander's own parser would stop at a line that is not finished. `pending` is the flag that awaits its value. */
function readLine(command: Command, words: readonly string[]): { operands: string[]; pending?: Option; dir?: string } {
  const operands: string[] = [];
  let pending: Option | undefined;
  let dir: string | undefined;
  for (const word of words.flatMap((each) => (each.startsWith("--dir=") ? ["--dir", each.slice(6)] : each))) {
    if (word.startsWith("-") && word !== "-" && !pending?.required) {
      const option = command.options.find(({ long, short }) => word === long || word === short);
      pending = option?.required || option?.optional ? option : undefined;
    } else if (pending) {
      if (pending.long === "--dir") dir = word;
      pending = undefined;
    } else operands.push(word);
  }
  return { operands, pending, dir };
}

function flagsOf(command: Command): Word[] {
  const options = command.createHelp().visibleOptions(command);
  return options.flatMap(({ long, description }) => (long ? { name: long, meaning: description } : []));
}
