/** The commands that are offered to agents, as tools: their listing, and a call with its answer or its error. */
import { oneOf } from "../../schema/wording.ts";
import { knownAreas } from "../authoring/ids/next-id.ts";
import { createCache } from "../base/cache/cache.ts";
import { CatalogueError, messageOf, type Spell, UsageError } from "../base/text/errors.ts";
import { assembleCatalogue } from "../catalogue/load/load.ts";
import { COMMANDS } from "../commands/all.ts";
import type { Command } from "../commands/define.ts";
import { optionalText } from "../commands/inputs.ts";
import { diagnosticsText } from "../commands/output/diagnostics.ts";
import { argumentsOf, callTool, type Offered, SERVER_INPUTS } from "./call.ts";
import { page } from "./paging.ts";
import { plainSchema } from "./schema.ts";
import { openSession } from "./session.ts";
import { createChooser, type Hints } from "./targets.ts";
import type { Settings } from "./work-trees.ts";

const checkout = optionalText.describe("The absolute path of the git work tree that you work in. Always give it.");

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
    return { ...target, loaded, reload: () => read(target) };
  };

  return {
    /** With the vocabularies that the last reading found. */
    listing: () =>
      tools.map((command) => {
        const { description, effect } = command.tool;
        const inputSchema = plainSchema({ ...argumentsOf(command, catalogue), ...(hasOthers && { checkout }) });
        const hints = { readOnlyHint: effect === "reads", destructiveHint: effect === "changes", openWorldHint: false };
        return { name: command.name, description, inputSchema, annotations: hints };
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
        if (!command) throw new UsageError(`There is no tool "${name}". Use ${oneOf(tools.map((each) => each.name))}.`);
        const writes = command.tool.effect !== "reads";
        const { dir, repos, loaded, reload, ...choice } = open({ roots, checkout, given, writes });
        const text = await callTool(command, choice.given, { dir, repos, loaded, reload, spell });
        const isGuess = choice.hasOthers && !choice.isNamed;
        return { text: isGuess ? `${text}\nThis is about ${choice.top}. For another work tree, give checkout.` : text };
      } catch (error) {
        if (!isExpected(error)) throw error;
        const diagnostics = error instanceof CatalogueError ? error.diagnostics : [];
        return { text: page([messageOf(error, spell), diagnosticsText(diagnostics)]), isError: true };
      }
    },
  };
}

function isExpected(error: unknown): error is Error {
  return error instanceof UsageError || error instanceof CatalogueError || (error instanceof Error && "code" in error);
}
