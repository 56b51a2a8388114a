/** What a command is made of. The command line, the MCP server and the library each run it in their own way. */
import type { z } from "zod";
import type { Spell, Wording } from "../base/text/errors.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import type { Context } from "./context.ts";

export type Shape = Record<string, z.ZodType>;
type Given<Of extends Shape> = z.output<z.ZodObject<Of>>;

/** The input, and the name of the format that the result is wanted in. */
type Input<Of extends Shape> = Given<Of> & { format: string };
type View<Of extends Shape, Result, Output> = (result: Result, input: Input<Of>, spell: Spell) => Output;

/** A line for the person who ran the command. A falsy one is left out. */
export type Note = string | false | undefined;

export interface Command<Of extends Shape = Shape, Result = unknown, Data = unknown, Offered extends Shape = Of> {
  /** Each is what follows the command's name on a command line. */
  examples: string[];
  input: Of;
  /** For a command line whose operands are told apart by their form, and not by their position. */
  operands?: { usage: string; description: string; read(words: string[]): Partial<Given<Of>> };
  run(input: Input<Of>, context: Context): Result | Promise<Result>;
  /** The first is the default. `text` is for a person, any other string is a file's content, and data is JSON. */
  formats?: { json?: View<Of, Result, Data> } & Record<string, View<Of, Result, unknown>>;
  /** The summary and the advice that go with any format. */
  notes?: View<Of, Result, Note[]>;
  /** Makes the exit code 1. */
  failed?: View<Of, Result, boolean | undefined>;
  /** Why it could not see all that it was asked about. That is an error, with exit code 2, after the result. */
  blindSpot?(result: Result): Wording | undefined;
  /** Offers the command to coding agents, who get the notes and the `text` format. */
  tool?: Tool<Of, Offered>;
}

export interface Tool<Of extends Shape = Shape, Offered extends Shape = Of> {
  description: string;
  /** `adds` never changes what is there. */
  effect: "reads" | "adds" | "changes";
  /** Picks the inputs that an agent gets, in the catalogue's own words. The default is all of them. */
  input?(own: Of, catalogue: Catalogue): Offered;
  /** Fills in what an agent means when it leaves something out. */
  prepare?(given: Given<Offered>, context: Context): Partial<Given<Of>>;
}

export function defineCommand<Of extends Shape, Result, Data = undefined, Offered extends Shape = Of>(
  command: Command<Of, Result, Data, Offered>,
): Command<Of, Result, Data, Offered> {
  return command;
}
