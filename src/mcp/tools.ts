/** The commands that are offered to agents, as tools: their listing, and a call with its answer or its error. */
import { z } from "zod";
import { count, oneOf } from "../../schema/wording.ts";
import { isError } from "../base/text/diagnostic.ts";
import { CatalogueError, messageOf, type Spell, spellOut, UsageError } from "../base/text/errors.ts";
import { assembleCatalogue, type Loaded } from "../catalogue/load/load.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { requireUsable } from "../catalogue/query/find.ts";
import { COMMANDS } from "../commands/all.ts";
import { createContext } from "../commands/context.ts";
import type { Command, Shape, Tool } from "../commands/define.ts";
import { execute, linesOf, readInput } from "../commands/execute.ts";
import { brief, diagnosticLine } from "../commands/output/brief.ts";
import { withoutColours } from "../commands/output/style.ts";
import { firstPage, page } from "./paging.ts";
import { decodeArguments, plainSchema } from "./schema.ts";
import type { Session } from "./session.ts";

const LONGEST_ERROR_LINE = 600;
const offset = z.int().min(0).optional().describe("Where to go on, as the last answer gave it.");

/** These are set when the server starts, and no call can name another folder. */
const SERVER_INPUTS = ["dir", "repos"];

type Offered = Command & { name: string; tool: Tool };

export interface ToolOptions {
  readOnly?: boolean;
  /** Spells the options that the server was started with. */
  spell: Spell;
}

export type Tools = Awaited<ReturnType<typeof openTools>>;

export async function openTools(session: Session, options: ToolOptions) {
  const commands = await Promise.all(
    Object.entries(COMMANDS).map(async ([name, { load }]) => ({ name, ...((await load()) as Command) })),
  );
  const tools = commands.filter(
    (each): each is Offered => each.tool !== undefined && (!options.readOnly || each.tool.effect === "reads"),
  );
  const spell: Spell = (input, value) => {
    if (SERVER_INPUTS.includes(input)) return `the server's ${options.spell(input, value)}`;
    return value === undefined ? input : `${input} ${value}`;
  };
  // Without a catalogue the tools are still listed, so that a call can say what is wrong.
  let latest = assembleCatalogue(session.dir, []).catalogue;
  const read = (): Loaded => {
    const loaded = session.read();
    latest = loaded.catalogue;
    return loaded;
  };

  return {
    /** With the vocabularies that the last reading found. */
    listing: () => tools.map((each) => describe(each, latest)),
    refresh(): void {
      try {
        read();
      } catch (error) {
        if (!isExpected(error)) throw error;
      }
    },
    async call(name: string, given: Record<string, unknown> = {}): Promise<{ text: string; isError?: boolean }> {
      try {
        const chosen = tools.find((each) => each.name === name);
        if (!chosen)
          throw new UsageError(`There is no tool "${brief(name)}". Use ${oneOf(tools.map((each) => each.name))}.`);
        return { text: withoutColours((await answer(chosen, given, read(), session, spell)).join("\n")) };
      } catch (error) {
        if (!isExpected(error)) throw error;
        const lines = messageOf(error, spell)
          .split("\n")
          .map((line) => brief(line, LONGEST_ERROR_LINE));
        const diagnostics = error instanceof CatalogueError ? error.diagnostics.map(diagnosticLine) : [];
        return { text: firstPage([...lines, ...diagnostics]).join("\n"), isError: true };
      }
    },
  };
}

async function answer(
  command: Offered,
  given: Record<string, unknown>,
  loaded: Loaded,
  session: Session,
  spell: Spell,
): Promise<string[]> {
  const { tool } = command;
  const warnings: string[] = [];
  const context = createContext({
    dir: session.dir,
    spell,
    warn: (text) => warnings.push(text),
    cache: () => loaded.catalogue.cache,
    load: () => loaded,
    toleratesErrors: true,
    // One half-written record must not silence every answer.
    catalogue() {
      const { diagnostics } = requireUsable(loaded, { allowInvalidRecords: true, allowDuplicateIds: true });
      const errors = diagnostics.filter(isError).length;
      if (errors > 0)
        warnings.push(`This may be incomplete, since the catalogue has ${count(errors, "error")}. Call \`check\`.`);
      return loaded.catalogue;
    },
  });

  const shape = argumentsOf(command, loaded.catalogue);
  const { offset, ...values } = readInput(shape, decodeArguments(given, plainSchema(shape)));
  if ("repos" in command.input) values.repos = session.repos;
  const { result, input, output, notes, blindSpot } = await execute(
    command,
    tool.prepare?.(values, context) ?? values,
    context,
  );

  const { head, items, foot } = tool.answer?.(result, input, spell) ?? {
    head: notes(),
    items: String(output() || "").match(/.+/g) ?? [],
  };
  if (blindSpot) warnings.push(spellOut(blindSpot, spell));
  const shown = tool.effect === "reads" ? page(items, offset as number | undefined) : firstPage(items);
  return [...linesOf(head), ...shown, ...warnings, ...linesOf(foot)];
}

function argumentsOf({ input, tool }: Offered, catalogue: Catalogue): Shape {
  const offered = Object.entries(tool.input?.(input, catalogue) ?? input).filter(
    ([name]) => !SERVER_INPUTS.includes(name),
  );
  return { ...Object.fromEntries(offered), ...(tool.effect === "reads" && { offset }) };
}

function describe(command: Offered, catalogue: Catalogue) {
  const { description, effect } = command.tool;
  return {
    name: command.name,
    description,
    inputSchema: { ...plainSchema(argumentsOf(command, catalogue)), type: "object" as const },
    annotations: { readOnlyHint: effect === "reads", destructiveHint: effect === "changes", openWorldHint: false },
  };
}

function isExpected(error: unknown): error is Error {
  return error instanceof UsageError || error instanceof CatalogueError || (error instanceof Error && "code" in error);
}
