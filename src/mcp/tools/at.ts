import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { number, text } from "../../../schema/values.ts";
import { count, firstOf } from "../../../schema/wording.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { type Catalogue, type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { type DecisionAt, findingsAt, parsePlace } from "../../code/at/at.ts";
import { findCheckoutsOrFolder } from "../../code/tracing/checkout.ts";
import { page, placesText, recordLine } from "../lines.ts";
import { caveats, type Session } from "../session.ts";
import { offset, type ToolFactory, tool } from "../tool.ts";

const MARKS = { intact: "", moved: "", changed: " edited since", gone: " deleted since", unknown: "?" };
const MOST_ELSEWHERE = 8;
const line = number(z.int().min(1, "Lines count from 1.")).optional();

export const at: ToolFactory = (session) =>
  tool({
    name: "at",
    description:
      "What is known about code: open defects, fixed ones that an edit could undo, and decisions. Call it before you edit a file. Lines are those on disk now, uncommitted edits included.",
    effect: "reads",
    input: () => ({
      path: text.describe("A file or folder: absolute, or from the repository's top. PATH:84-104 works too."),
      line: line.describe("Leave it out for the whole file."),
      endLine: line,
      offset,
    }),
    run(input, loaded) {
      const remarks = caveats(loaded);
      const { catalogue } = loaded;
      const typed = parsePlace(input.path);
      const lines = (input.line ?? input.endLine) ? { start: input.line ?? 1, end: input.endLine } : typed;
      const request = { ...lines, path: absolutePath(session, catalogue, typed.path), repos: session.repos };
      const result = findingsAt(catalogue, request);

      const hits = [...result.findings, ...result.decisions];
      const open = result.findings.filter((finding) => finding.open).length;
      const tally = [
        open > 0 && count(open, "open finding"),
        result.findings.length > open &&
          `${count(result.findings.length - open, "fix", "fixes")} that an edit could undo`,
        result.decisions.length > 0 && count(result.decisions.length, "decision"),
      ];
      const hitLine = ({ id, citations }: DecisionAt): string => {
        const places = citations.map((citation) => ({ ...citation, mark: MARKS[citation.state] }));
        return `${recordLine(catalogue, findRecord(catalogue, id) as CatalogueRecord)} (${placesText(places, result.path)})`;
      };

      const missing = result.exists ? [] : [`There is no ${result.path} in the repository. Check the path.`];
      if (hits.some(({ citations }) => citations.some(({ state }) => state === "unknown")))
        remarks.push("? marks lines that could not be followed to today's code, and may have moved.");
      if (result.elsewhere.length > 0)
        remarks.push(`Other lines of the file: ${firstOf(result.elsewhere, MOST_ELSEWHERE)}.`);
      const heading = `${formatCitation(result)}: ${tally.filter(Boolean).join(", ") || "no finding or decision"}.`;
      return [...missing, heading, ...page(hits, input.offset, hitLine), ...remarks];
    },
  });

/** A client may start the server in any folder. And an agent may copy a path from a record, which starts at `root`. */
function absolutePath({ repos }: Session, catalogue: Catalogue, typed: string): string {
  const candidates = findCheckoutsOrFolder(catalogue, repos).flatMap(({ top, repository }) => [
    resolve(top, typed),
    ...(/^[./]/.test(typed) ? [] : [resolve(top, toRepositoryPath(repository, typed))]),
  ]);
  return candidates.find(existsSync) ?? candidates[1] ?? (candidates[0] as string);
}
