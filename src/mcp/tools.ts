/** The commands that are offered to agents, as tools: their listing, and a call with its answer or its error. */
import { z } from "zod";
import { oneOf } from "../../schema/wording.ts";
import { knownAreas } from "../authoring/ids/next-id.ts";
import { createCache } from "../base/cache/cache.ts";
import { CatalogueError, messageOf, type Spell, UsageError } from "../base/text/errors.ts";
import { assembleCatalogue } from "../catalogue/load/load.ts";
import { COMMANDS } from "../commands/all.ts";
import type { Command } from "../commands/define.ts";
import { brief, diagnosticLine } from "../commands/output/brief.ts";
import { withoutColours } from "../commands/output/style.ts";
import { argumentsOf, callTool, type Offered, SERVER_INPUTS } from "./call.ts";
import { firstPage } from "./paging.ts";
import { plainSchema } from "./schema.ts";
import { openSession } from "./session.ts";
import { createChooser, type Hints } from "./targets.ts";
import type { Settings } from "./work-trees.ts";

const LONGEST_ERROR_LINE = 600;

/** The arguments whose paths tell which checkout is meant. One in a title or a description doesn't. */
const CITING = ["path", "evidence", "changes", "fields", "at", "note"];

const checkout = z
  .string()
  .optional()
  .describe("The absolute path of the git work tree that you work in. Always give it.");

export interface ToolOptions extends Omit<Settings, "cache"> {
  readOnly?: boolean;
  /** Spells the options that the server was started with. */
  spell: Spell;
}

export type Tools = Awaited<ReturnType<typeof openTools>>;

export async function openTools(options: ToolOptions) {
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
  const [choose, read] = [createChooser({ ...options, cache: createCache() }), openSession()];

  // Without a catalogue the tools are still listed, so that a call can say what is wrong.
  let { catalogue } = assembleCatalogue(".", []);
  let hasOthers = false;
  const open = (hints: Hints) => {
    // It stays so if the choice is refused, whose cure is the argument.
    hasOthers = true;
    const target = choose(hints);
    hasOthers = target.hasOthers;
    const loaded = read(target);
    catalogue = loaded.catalogue;
    return { ...target, loaded, reload: () => read(target), spell };
  };

  return {
    /** With the vocabularies that the last reading found. */
    listing: () =>
      tools.map((command) => {
        const { description, effect } = command.tool;
        const schema = plainSchema({ ...argumentsOf(command, catalogue), ...(hasOthers && { checkout }) });
        return {
          name: command.name,
          description,
          inputSchema: { ...schema, type: "object" as const },
          annotations: {
            readOnlyHint: effect === "reads",
            destructiveHint: effect === "changes",
            openWorldHint: false,
          },
        };
      }),

    /** Changes when the listing may have, and is much quicker to make. */
    version: (): string => JSON.stringify([catalogue.config, catalogue.runtimes, knownAreas(catalogue), hasOthers]),

    refresh(roots: readonly string[] = []): void {
      try {
        open({ roots });
      } catch (error) {
        if (!isExpected(error)) throw error;
      }
    },

    async call(name: string, { checkout, ...given }: Record<string, unknown> = {}, roots: readonly string[] = []) {
      try {
        const command = tools.find((each) => each.name === name);
        if (!command)
          throw new UsageError(`There is no tool "${brief(name)}". Use ${oneOf(tools.map((each) => each.name))}.`);
        const texts = CITING.flatMap((argument) => textsIn(given[argument]));
        const writes = command.tool.effect !== "reads";
        const call = open({ roots, texts, writes, checkout: checkout ? String(checkout) : undefined });
        const lines = await callTool(command, withPaths(given, call.absolute), call);
        if (call.hasOthers && !call.isNamed)
          lines.push(`This is about ${call.top}. For another work tree, give checkout.`);
        return { text: withoutColours(lines.join("\n")) };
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

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function withPaths(given: Record<string, unknown>, paths: Map<string, string>): Record<string, unknown> {
  const replace = (text: string): string =>
    [...paths].reduce((result, [typed, path]) => result.replaceAll(typed, () => path), text);
  return JSON.parse(JSON.stringify(given), (_, value) => (typeof value === "string" ? replace(value) : value));
}

function isExpected(error: unknown): error is Error {
  return error instanceof UsageError || error instanceof CatalogueError || (error instanceof Error && "code" in error);
}
