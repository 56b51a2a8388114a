/** What may come next on a command line. It reads the commands' own definitions, so a new flag needs nothing here. */
import type { Command, Option } from "commander";
import { findFolder } from "../../catalogue/load/find-folder.ts";
import { type Candidate, type Values, valuesIn } from "./values.ts";

/** `words` follow the program's name, and the last is the one being typed. No candidates means a file's name. */
export function candidates(program: Command, words: readonly string[]): Candidate[] {
  const word = words.at(-1) ?? "";
  const isMatch = ({ value }: Candidate): boolean => value.toLowerCase().startsWith(word.toLowerCase());
  return offers(program, words.slice(0, -1), word).filter(isMatch);
}

function offers(program: Command, [name, ...before]: readonly string[], word: string): Candidate[] {
  if (name === undefined && word.startsWith("-")) return flagsOf(program);
  if (name === undefined || name === "help")
    return program.commands.map((each) => ({ value: each.name(), description: each.description() }));
  const command = program.commands.find((each) => each.name() === name);
  if (!command) return [];

  const { operands, pending, dir } = readLine(command, before);
  const values = valuesIn(dir ?? findFolder());
  const [, flag, rest = ""] = /^(--[\w-]+)=(.*)$/s.exec(word) ?? [];
  const joined = flag === undefined ? undefined : optionNamed(command, flag);
  if (joined) return after(`${flag}=`, ofOption(joined, rest, values));
  if (word.startsWith("-") && !pending?.required) return flagsOf(command);
  return pending ? ofOption(pending, word, values) : ofOperand(command, operands, word, values);
}

/** Commander's own parser would stop at a line that is not finished. */
function readLine(command: Command, words: readonly string[]): { operands: string[]; pending?: Option; dir?: string } {
  const operands: string[] = [];
  let pending: Option | undefined;
  let dir: string | undefined;
  for (const word of words.flatMap((each) => (each.startsWith("--dir=") ? ["--dir", each.slice(6)] : each))) {
    if (word.startsWith("-") && word !== "-" && !pending?.required) {
      const option = optionNamed(command, word);
      pending = option?.required || option?.optional ? option : undefined;
    } else if (pending) {
      if (pending.long === "--dir") dir = word;
      pending = undefined;
    } else operands.push(word);
  }
  return { operands, pending, dir };
}

function optionNamed(command: Command, flag: string): Option | undefined {
  return command.options.find(({ long, short }) => flag === long || flag === short);
}

function flagsOf(command: Command): Candidate[] {
  const options = command.createHelp().visibleOptions(command);
  return options.flatMap(({ long, description }) => (long ? { value: long, description } : []));
}

function ofOption(option: Option, word: string, values: Values): Candidate[] {
  if (option.argChoices) return option.argChoices.map((value) => ({ value }));
  const [, placeholder] = /[<[](.+?)(?:\.\.\.)?[>\]]/.exec(option.flags) ?? [];
  if (placeholder === "id") return values.ids();
  if (placeholder === "facet") return values.facets();
  if (option.long === "--view") return values.views();
  if (placeholder === "facet=values")
    return ofPair(word, () => values.facets().map(({ value }) => ({ value: `${value}=` })), values.ofFacet);
  return inList(word, values.ofFacet(placeholder === "runtimes" ? "runtime" : option.attributeName()));
}

function ofOperand(command: Command, operands: string[], word: string, values: Values): Candidate[] {
  const all = command.registeredArguments;
  const argument = all[operands.length] ?? (all.at(-1)?.variadic ? all.at(-1) : undefined);
  if (argument?.argChoices) return argument.argChoices.map((value) => ({ value }));
  const fields = (): Candidate[] =>
    ofPair(
      word,
      () => values.fields(operands[0]),
      (key) => values.ofField(key, operands[0]),
    );
  switch (argument?.name()) {
    case "id":
    case "ids":
    case "old":
      return values.ids();
    case "area":
    case "new":
      return values.areas();
    case "fields":
      return fields();
    case "arguments": {
      // Ids come first, and then assignments.
      const mayBeId = ![...operands, word].some((each) => each.includes("="));
      return [
        ...(operands.length > 0 ? fields() : []),
        ...(mayBeId && (word || operands.length === 0) ? values.ids() : []),
      ];
    }
    default:
      return [];
  }
}

/** `KEY=`, and once that is typed, `KEY=VALUE`. */
function ofPair(word: string, keys: () => Candidate[], valuesOf: (key: string) => Candidate[]): Candidate[] {
  const [, key, sign, rest = ""] = /^([\w.]+)([+-]?=)(.*)$/s.exec(word) ?? [];
  return key ? after(key + sign, inList(rest, valuesOf(key))) : keys();
}

/** `a,b` is a list, whose last value is the one being typed. */
function inList(word: string, all: Candidate[]): Candidate[] {
  return after(word.slice(0, word.lastIndexOf(",") + 1), all);
}

function after(start: string, all: Candidate[]): Candidate[] {
  return all.map((candidate) => ({ ...candidate, value: start + candidate.value }));
}
