import type { z } from "zod";
import { count } from "../../../schema/wording.ts";
import type { Source } from "../../base/text/diagnostic.ts";
import { LIMITS } from "../../base/text/limits.ts";
import { problemAt, refusal } from "../pipeline/draft.ts";

/** `format` completes the sentence "This is not …". */
export function parseJson<Schema extends z.ZodType>(source: Source, schema: Schema, format: string): z.output<Schema> {
  const pages = parseJsonPages(source);
  const result = schema.safeParse(pages.length === 1 ? pages[0] : pages);
  if (result.success) return result.data;
  const { path = [], message } = result.error.issues[0] ?? {};
  const problem = `This is not ${format}. At ${path.join(".") || "the top"}: ${message}.`;
  throw refusal(problemAt({ file: source.file, line: 1 }, problem));
}

/** Paged output is several values, one after another. The limits are checked first, since a value outgrows its text. */
export function parseJsonPages({ file, text }: Source): unknown[] {
  const problem = (at: number, message: string): Error =>
    refusal(problemAt({ file, line: text.slice(0, at).split("\n").length }, message));
  const starts = [0];
  let [depth, values, isInString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (character === "]" || character === "}") depth--;
    else if (character === "," || character === "[" || character === "{") {
      if (character !== "," && depth++ === 0 && values > 0) starts.push(at);
      if (depth > LIMITS.nesting) throw problem(at, `This nests more than ${LIMITS.nesting} levels deep. Flatten it.`);
      if (++values > LIMITS.jsonValues)
        throw problem(0, `This file has more than ${count(LIMITS.jsonValues, "value")}. Split it.`);
    }
  }

  return starts.map((start, index) => {
    const page = text.slice(start, starts[index + 1]);
    try {
      return JSON.parse(page);
    } catch (error) {
      const { message } = error as SyntaxError;
      throw problem(start + findFault(page, message), `This is not valid JSON, and may be cut short: ${message}.`);
    }
  });
}

/** The parser's message gives a position, or quotes the text from ten characters before it, or means the end. */
function findFault(text: string, message: string): number {
  const [, position, cut, quoted] = /position (\d+)|, (\.{3})?"(.*)"\.{0,3} is not valid/s.exec(message) ?? [];
  return quoted ? text.indexOf(quoted) + (cut ? 10 : 0) : Number(position ?? text.length);
}

/** JSON.parse gives no positions, so each item is found by some of its text, after the one before. */
export function lineFinder(text: string): (typed: string) => number {
  let [position, line] = [0, 1];
  // Each miss costs a search to the end.
  let missesLeft = text.trim().includes("\n") ? 100 : 0;
  return (typed) => {
    const at = missesLeft > 0 ? text.indexOf(typed, position + 1) : -1;
    if (at < 0) missesLeft--;
    else [position, line] = [at, line + text.slice(position, at).split("\n").length - 1];
    return line;
  };
}
