/** Runs a command for an agent, and gives its answer. */
import { z } from "zod";
import { count } from "../../schema/wording.ts";
import { isError } from "../base/text/diagnostic.ts";
import { spellOut } from "../base/text/errors.ts";
import type { Loaded } from "../catalogue/load/load.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { requireUsable } from "../catalogue/query/find.ts";
import { type Context, createContext } from "../commands/context.ts";
import type { Command, Shape, Tool } from "../commands/define.ts";
import { execute, readInput } from "../commands/execute.ts";
import { page } from "./paging.ts";
import { decodeArguments } from "./schema.ts";

/** These are set when the server starts, and no call can name another folder. */
export const SERVER_INPUTS = ["dir", "repos"];

const LONG_NOTE = 1000;

const offset = z.int().min(0).optional().describe("Where to go on, as the last answer gave it.");

export type Offered = Command & { name: string; tool: Tool };

/** The catalogue that a call is about. A writer reads it again once it has the lock. */
type Opened = Pick<Context, "dir" | "reload" | "spell"> & { loaded: Loaded; repos?: readonly string[] };

export function argumentsOf({ input, tool }: Offered, catalogue: Catalogue): Shape {
  const offered = Object.entries(tool.input?.(input, catalogue) ?? input);
  const shape = Object.fromEntries(offered.filter(([name]) => !SERVER_INPUTS.includes(name)));
  return tool.effect === "reads" ? { ...shape, offset } : shape;
}

export async function callTool(command: Offered, given: Record<string, unknown>, opened: Opened): Promise<string> {
  const { loaded, repos, ...front } = opened;
  const warnings: string[] = [];
  const context = createContext({
    ...front,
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
  const { offset, ...values } = readInput(shape, decodeArguments(given, shape));
  if ("repos" in command.input) values.repos = repos;
  const prepared = command.tool.prepare?.(values, context) ?? values;
  const { output, notes, blindSpot } = await execute(command, prepared, context);
  if (blindSpot) warnings.push(spellOut(blindSpot, front.spell));
  const start = command.tool.effect === "reads" ? Number(offset ?? 0) : undefined;
  // Many warnings must not push the summary, or the new record's id, off the only page.
  const long = notes.filter((note) => note.length > LONG_NOTE);
  const parts = [...notes.filter((note) => !long.includes(note)), String(output || ""), ...long];
  return [page(parts, start), ...new Set(warnings)].join("\n");
}
