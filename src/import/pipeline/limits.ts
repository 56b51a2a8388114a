/** Bounds on a source, checked before the work that they would make slow or impossible. */
import { count } from "../../../schema/wording.ts";
import type { Source } from "../../base/text/diagnostic.ts";
import { LIMITS, refuseDeepNesting } from "../../base/text/limits.ts";
import { problemAt, refusal } from "./draft.ts";

export function refuseManyRows(file: string, rows: number): void {
  if (rows <= LIMITS.importedRows) return;
  throw refusal(
    problemAt({ file, line: 1 }, `This file has more than ${count(LIMITS.importedRows, "row")} or results. Split it.`),
  );
}

export function refuseLongDocument(file: string, lines: readonly string[]): void {
  refuseManyRows(file, lines.filter((line) => line.includes("|")).length);
  if (lines.length > LIMITS.importedLines)
    throw refusal(
      problemAt({ file, line: 1 }, `This file has more than ${count(LIMITS.importedLines, "line")}. Split it.`),
    );
}

/** Line by line, or the brackets that many rows leave open would add up. */
export function refuseDeepLines(file: string, lines: readonly string[]): void {
  for (const [index, text] of lines.entries()) {
    const [problem] = refuseDeepNesting({ file, text });
    if (problem) throw refusal({ ...problem, line: index + 1 });
  }
}

/** Brackets within strings don't count, since scanners quote code. */
export function refuseDeepJson({ file, text }: Source): void {
  let [depth, line, isInString] = [0, 1, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (character === "\n") line++;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > LIMITS.nesting)
      throw refusal(problemAt({ file, line }, `This nests more than ${LIMITS.nesting} levels deep. Flatten it.`));
  }
}
