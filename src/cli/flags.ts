/** A command's input as operands and flags. */
import { Argument, type Command as Commander, Option } from "commander";
import { z } from "zod";
import { oneOf } from "../../schema/wording.ts";
import { UsageError } from "../base/text/errors.ts";
import { DEFAULT_FOLDER } from "../catalogue/load/find-folder.ts";
import type { Command } from "../commands/define.ts";
import { metaOf, option } from "../commands/inputs.ts";
import { spellFlag } from "./terminal.ts";

/** The inputs that have a place on the command line, with the two that every command gets. */
function inputsOf({ input, formats = {} }: Command): [name: string, schema: z.ZodType][] {
  const [usual = "", ...others] = Object.keys(formats);
  const dir = option(
    "folder",
    "the catalogue's folder; the default is looked for here and above",
    z.string().default(DEFAULT_FOLDER),
  );
  const format = option("format", "the form of the result", z.enum([usual, ...others]).default(usual));
  return Object.entries({ dir, ...input, ...(others.length > 0 && { format }) }).filter(
    ([, schema]) => !metaOf(schema).noFlag,
  );
}

export function declareInputs(subcommand: Commander, command: Command): void {
  for (const [name, schema] of inputsOf(command)) {
    if (metaOf(schema).operand) subcommand.addArgument(toArgument(schema));
    else for (const option of toOptions(name, schema)) subcommand.addOption(option);
  }
  if (command.operands)
    subcommand.usage(`[options] ${command.operands.usage}`).argument("<arguments...>", command.operands.description);
  refuseOverwrites(subcommand);
  const examples = command.examples.map((example) => `  findings ${subcommand.name()} ${example}`.trimEnd());
  subcommand.addHelpText("after", `\n${examples.length > 1 ? "Examples" : "Example"}:\n${examples.join("\n")}`);
}

/** What was typed, by the inputs' names. */
export function readInputs(subcommand: Commander, command: Command): Record<string, unknown> {
  const words = subcommand.processedArgs.slice(0, subcommand.args.length);
  const given: Record<string, unknown> = { ...command.operands?.read(words[0]) };
  for (const [name, schema] of inputsOf(command)) {
    const flag = new Option(spellFlag(name)).attributeName();
    if (metaOf(schema).operand) given[name] = words.shift();
    else if (subcommand.getOptionValueSource(flag) === "cli") given[name] = subcommand.getOptionValue(flag);
  }
  return given;
}

function toArgument(schema: z.ZodType): Argument {
  const { placeholder, description } = metaOf(schema);
  const core = unwrap(schema);
  const name = `${placeholder}${core instanceof z.ZodArray ? "..." : ""}`;
  const argument = new Argument(schema.safeParse(undefined).success ? `[${name}]` : `<${name}>`, description);
  return core instanceof z.ZodEnum ? argument.choices(core.options.map(String)) : argument;
}

function toOptions(name: string, schema: z.ZodType): Option[] {
  const { placeholder = "value", short, negated, needs, ...meta } = metaOf(schema);
  const long = spellFlag(name);
  const description = `${needs ? `with ${oneOf(needs.map((other) => spellFlag(other)))}: ` : ""}${meta.description ?? ""}`;
  const core = unwrap(schema);
  const absent = schema.safeParse(undefined);
  if (core instanceof z.ZodBoolean) {
    const on = absent.data ? [] : [new Option(long, description)];
    return negated ? [...on, new Option(`--no-${long.slice(2)}`, negated)] : on;
  }

  // The one union is of `true`, for the flag alone, and a list.
  const value = core instanceof z.ZodUnion ? `[${placeholder}]` : `<${placeholder}>`;
  const option = new Option(`${short ? `-${short}, ` : ""}${long} ${value}`, description)
    .makeOptionMandatory(!absent.success)
    .default(absent.data);
  if (core instanceof z.ZodEnum) option.choices(core.options.map(String));
  if (core instanceof z.ZodRecord) option.argParser(pairCollector(option, placeholder));
  if (core instanceof z.ZodArray || core instanceof z.ZodUnion)
    option.argParser((typed, earlier) => [...(Array.isArray(earlier) ? earlier : []), typed]);
  return [option];
}

/** The schema that says what is typed: without its default, and without the steps that clean or convert the value. */
function unwrap(schema: z.core.$ZodType): z.core.$ZodType {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return unwrap(schema.unwrap());
  if (schema instanceof z.ZodPipe) return unwrap(schema.in instanceof z.ZodTransform ? schema.out : schema.in);
  return schema;
}

/** Gathers each `KEY=VALUE` into a mapping. The placeholder names the two, as in `column=field`. */
function pairCollector({ long }: Option, placeholder: string) {
  return (pair: string, earlier: Record<string, string> = {}): Record<string, string> => {
    const [, typed = "", value = ""] = /^(.+)=(.*)$/s.exec(pair) ?? [];
    const key = typed.trim();
    if (!key) throw new UsageError(`${long} takes ${placeholder.toUpperCase()}, not "${pair}".`);
    if (Object.hasOwn(earlier, key) && earlier[key] !== value)
      throw new UsageError(`${long} gives "${key}" two ${placeholder.split("=")[1]}s. Give it one.`);
    return { ...earlier, [key]: value };
  };
}

/** Commander keeps the last of two values. A flag that gathers its values loses none. */
function refuseOverwrites(subcommand: Commander): void {
  const given = new Map<string, { value: unknown; typed: string }>();
  for (const option of subcommand.options) {
    subcommand.on(`option:${option.name()}`, (argument?: string) => {
      const value = subcommand.getOptionValue(option.attributeName());
      const typed = [option.long, argument].filter(Boolean).join(" ");
      const earlier = given.get(option.attributeName());
      if (earlier && earlier.value !== value && typeof value !== "object")
        throw new UsageError(`Both ${earlier.typed} and ${typed} were given, and only one can hold. Leave one out.`);
      given.set(option.attributeName(), { value, typed });
    });
  }
}
