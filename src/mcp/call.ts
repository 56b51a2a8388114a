/** Runs a command for an agent, and gives the lines of its answer. */
import { z } from "zod";
import { count } from "../../schema/wording.ts";
import { isError } from "../base/text/diagnostic.ts";
import { type Spell, spellOut } from "../base/text/errors.ts";
import type { Loaded } from "../catalogue/load/load.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { requireUsable } from "../catalogue/query/find.ts";
import { createContext } from "../commands/context.ts";
import type { Command, Shape, Tool } from "../commands/define.ts";
import { execute, linesOf, readInput } from "../commands/execute.ts";
import { firstPage, page } from "./paging.ts";
import { decodeArguments, plainSchema } from "./schema.ts";
import type { Target } from "./work-trees.ts";

/** These are set when the server starts, and no call can name another folder. */
export const SERVER_INPUTS = ["dir", "repos"];

const offset = z.int().min(0).optional().describe("Where to go on, as the last answer gave it.");

export type Offered = Command & { name: string; tool: Tool };

export interface Call extends Target {
  loaded: Loaded;
  /** A writer reads again once it has the lock. */
  reload(): Loaded;
  spell: Spell;
}

export function argumentsOf({ input, tool }: Offered, catalogue: Catalogue): Shape {
  const offered = Object.entries(tool.input?.(input, catalogue) ?? input);
  return {
    ...Object.fromEntries(offered.filter(([name]) => !SERVER_INPUTS.includes(name))),
    ...(tool.effect === "reads" && { offset }),
  };
}

export async function callTool(command: Offered, given: Record<string, unknown>, call: Call): Promise<string[]> {
  const { tool } = command;
  const { dir, repos, loaded, reload, spell } = call;
  const warnings: string[] = [];
  const context = createContext({
    dir,
    spell,
    warn: (text) => warnings.push(text),
    cache: () => loaded.catalogue.cache,
    load: () => loaded,
    reload,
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
  if ("repos" in command.input) values.repos = repos;
  const prepared = tool.prepare?.(values, context) ?? values;
  const { result, input, output, notes, blindSpot } = await execute(command, prepared, context);

  const { head, items, foot } = tool.answer?.(result, input, spell) ?? {
    head: notes(),
    items: String(output() || "").match(/.+/g) ?? [],
  };
  if (blindSpot) warnings.push(spellOut(blindSpot, spell));
  const shown = tool.effect === "reads" ? page(items, offset as number | undefined) : firstPage(items);
  return [...linesOf(head), ...shown, ...warnings, ...linesOf(foot)];
}
