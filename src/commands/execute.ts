/** Checks a command's input, runs it, and puts its result in the format that was asked for. */
import { z } from "zod";
import { oneOf } from "../../schema/wording.ts";
import { type Spell, UsageError, type Wording } from "../base/text/errors.ts";
import { explainIssues } from "../catalogue/load/issues.ts";
import type { Context } from "./context.ts";
import type { Command, Shape } from "./define.ts";
import { metaOf } from "./inputs.ts";

type Values = Record<string, unknown>;

export interface Execution<Result = unknown> {
  result: Result;
  format: string;
  /** The result in that format. */
  output: unknown;
  notes: string[];
  failed: boolean;
  blindSpot?: Wording;
}

/** `format` is one of the command's own, by default the first. */
export async function execute(command: Command, values: Values, context: Context): Promise<Execution> {
  const { spell } = context;
  const { format: asked, ...given } = values;
  const format = String(asked ?? Object.keys(command.formats ?? {})[0] ?? "text");
  const input = { ...readInput(command.input, given), format };
  for (const [name, schema] of Object.entries(command.input)) {
    const { needs } = metaOf(schema);
    if (needs && given[name] !== undefined && needs.every((other) => given[other] === undefined))
      context.warn(`${spell(name)} has no effect without ${oneOf(needs.map((other) => spell(other)))}.`);
  }

  const result = await command.run(input, context);
  return {
    result,
    format,
    output: command.formats?.[format]?.(result, input, spell),
    notes: command.notes?.(result, input, spell).flatMap((note) => note || []) ?? [],
    failed: command.failed?.(result, input, spell) ?? false,
    blindSpot: command.blindSpot?.(result),
  };
}

export function readInput(shape: Shape, given: Values): Values {
  const known = Object.keys(shape);
  const unknown = Object.keys(given).find((name) => given[name] !== undefined && !known.includes(name));
  if (unknown !== undefined) throw new UsageError(`"${unknown}" is not an argument. Use ${oneOf(known)}.`);
  // Compiling a parser would take longer than its one use.
  const { data, error } = z.object(shape).safeParse(given, { reportInput: true, jitless: true });
  if (!error) return data;

  const describe = (spell: Spell): string[] =>
    explainIssues(error.issues).map(({ path, message }) => {
      const name = String(path[0]);
      const isOperand = metaOf(shape[name] as z.ZodType).operand;
      return isOperand || message.startsWith(`"${name}"`) ? message : `${spell(name)}: ${message}`;
    });
  throw new UsageError((spell) => describe(spell).join("\n"));
}
