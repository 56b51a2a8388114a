/** The tools, apart from the protocol: their listing, and a call with its answer or its error. */
import { z } from "zod";
import { oneOf } from "../../schema/wording.ts";
import { CatalogueError, UsageError } from "../base/text/errors.ts";
import { explainIssues } from "../catalogue/load/issues.ts";
import { assembleCatalogue } from "../catalogue/load/load.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { brief, diagnosticLine, firstPage } from "./lines.ts";
import { perState, type Session } from "./session.ts";
import type { Tool } from "./tool.ts";
import { affected } from "./tools/affected.ts";
import { at } from "./tools/at.ts";
import { check } from "./tools/check.ts";
import { list } from "./tools/list.ts";
import { merge } from "./tools/merge.ts";
import { newTool } from "./tools/new.ts";
import { search } from "./tools/search.ts";
import { set } from "./tools/set.ts";
import { show } from "./tools/show.ts";
import { verify } from "./tools/verify.ts";

const TOOLS = [at, search, list, show, affected, check, newTool, set, merge, verify];
const LONGEST_ERROR_LINE = 600;

type Input = ReturnType<Tool["input"]>;

export interface Answer {
  text: string;
  isError?: boolean;
}

export function openToolbox(session: Session, { readOnly = false } = {}) {
  const tools = TOOLS.map((make) => make(session)).filter(({ effect }) => !readOnly || effect === "reads");
  const inputsOf = perState((catalogue: Catalogue) => new Map(tools.map((each) => [each, each.input(catalogue)])));
  const listingOf = perState((catalogue: Catalogue) =>
    Array.from(inputsOf(catalogue), ([each, input]) => describe(each, input)),
  );
  // Without a catalogue the tools are still listed, so that a call can say what is wrong.
  let latest = assembleCatalogue(session.dir, []).catalogue;
  const read = () => {
    const loaded = session.read();
    latest = loaded.catalogue;
    return loaded;
  };

  return {
    /** With the vocabularies that the last reading found. */
    listing: () => listingOf(latest),
    refresh(): void {
      try {
        read();
      } catch (error) {
        if (!isExpected(error)) throw error;
      }
    },
    async call(name: string, given: Record<string, unknown> = {}): Promise<Answer> {
      const chosen = tools.find((each) => each.name === name);
      const names = tools.map((each) => each.name);
      if (!chosen) return { text: `There is no tool "${brief(name)}". Use ${oneOf(names)}.`, isError: true };
      const inputOf = (catalogue: Catalogue): Input => inputsOf(catalogue).get(chosen) as Input;
      try {
        const loaded = read();
        const lines = await chosen.run(readArguments(inputOf(loaded.catalogue), given), loaded);
        return { text: lines.join("\n") };
      } catch (error) {
        if (!isExpected(error)) throw error;
        return { text: errorText(error, Object.keys(inputOf(latest).out.shape)), isError: true };
      }
    },
  };
}

function readArguments(input: Input, given: Record<string, unknown>): Record<string, unknown> {
  const known = Object.keys(input.out.shape);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UsageError(`"${unknown}" is not an argument. Use ${oneOf(known)}.`);
  const result = input.safeParse(given, { reportInput: true });
  if (result.success) return result.data;
  const lines = explainIssues(result.error.issues).map(({ path: [name], message }) =>
    message.startsWith(`"${name}"`) ? message : `${name}: ${message}`,
  );
  throw new UsageError(lines.join("\n"));
}

/** An operation's cure may name a command's flag, which here is an argument, or else one that starts the server. */
function errorText(error: Error, argumentNames: string[]): string {
  const message = error.message.replace(/(?<=^|[ `])--([a-z]+)\b/g, (flag, name) => {
    if (argumentNames.includes(name)) return name;
    return name === "repo" || name === "dir" ? `the server's ${flag}` : flag;
  });
  const diagnostics = error instanceof CatalogueError ? error.diagnostics.map(diagnosticLine) : [];
  return firstPage([...message.split("\n").map((line) => brief(line, LONGEST_ERROR_LINE)), ...diagnostics]).join("\n");
}

function isExpected(error: unknown): error is Error {
  return error instanceof UsageError || error instanceof CatalogueError || (error instanceof Error && "code" in error);
}

function describe({ name, description, effect }: Tool, input: z.ZodType) {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: "input" });
  // Each of these would cost a model tokens, and tell it nothing.
  const plain = JSON.stringify(schema, (key, value) =>
    ["minLength", "maximum", "propertyNames"].includes(key) || value === "" ? undefined : value,
  );
  return {
    name,
    description,
    inputSchema: JSON.parse(plain),
    annotations: { readOnlyHint: effect === "reads", destructiveHint: effect === "changes", openWorldHint: false },
  };
}
