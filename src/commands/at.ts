import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { z } from "zod";
import { count, firstOf, withExceptions } from "../../schema/wording.ts";
import { formatCitation } from "../catalogue/model/cite.ts";
import { toRepositoryPath } from "../catalogue/model/repositories.ts";
import type { AtResult, CitationAt, DecisionAt, FindingAt } from "../code/at/at.ts";
import { findingsAt, findingsAtOrFail } from "../code/at/at.ts";
import { parsePlace } from "../code/at/place.ts";
import { findCheckoutsOrFolder } from "../code/tracing/checkout.ts";
import type { Context } from "./context.ts";
import { defineCommand } from "./define.ts";
import { noFlag, operand, repos } from "./inputs.ts";
import { paint, section, warning } from "./output/style.ts";

const line = noFlag(z.int().min(1, "Lines count from 1.").optional());
const SHOWN = { places: 3, ids: 8 };
const MARKS = { intact: "", moved: "", changed: " (changed)", gone: " (gone)", unknown: " †" };

export default defineCommand({
  examples: ["src/retry.ts:84", "src/ --format json"],
  input: {
    path: operand("place", "PATH, PATH:LINE or PATH:LINE-LINE, as in the working tree", z.string()),
    line: line.describe("Leave it out for the whole file."),
    endLine: line,
    repos,
  },

  run({ path, line, endLine, repos }, context) {
    const lines = (line ?? endLine) ? { start: line ?? 1, end: endLine } : {};
    const request = { ...parsePlace(path), ...lines, repos };
    return context.toleratesErrors
      ? findingsAt(context.catalogue(), request)
      : findingsAtOrFail(context.load(), request);
  },

  formats: { text: atText, json: (found) => found },
  notes({ exists }, { path }) {
    const hint = isAbsolute(path) ? "" : " A relative path starts at the current folder.";
    return [!exists && warning(`There is no ${parsePlace(path).path}.${hint}`)];
  },

  tool: {
    description:
      "What is known about code: open defects, fixed ones that an edit could undo, and decisions. Call it before you edit a file. Lines are those on disk now, uncommitted edits included.",
    effect: "reads",
    input: (own) => ({
      ...own,
      path: own.path.describe("A file or folder: absolute, or from the repository's top. PATH:84-104 works too."),
    }),
    prepare(given, context) {
      const { path, start, end } = parsePlace(given.path);
      const lines = (given.line ?? given.endLine) ? {} : { line: start, endLine: end };
      return { ...given, ...lines, path: absolutePath(path, given.repos, context) };
    },
  },
});

/** A client may start the server in any folder. And an agent may copy a path from a record, which starts at `root`. */
function absolutePath(typed: string, repos: string[] | undefined, { load }: Context): string {
  const candidates = findCheckoutsOrFolder(load().catalogue, repos).flatMap(({ top, repository }) => [
    resolve(top, typed),
    ...(/^[./]/.test(typed) ? [] : [resolve(top, toRepositoryPath(repository, typed))]),
  ]);
  return candidates.find(existsSync) ?? candidates[1] ?? (candidates[0] as string);
}

function atText(result: AtResult): string {
  const { findings, decisions, elsewhere } = result;
  const place = ({ state, ...cited }: CitationAt): string => {
    const isSameFile = cited.path === result.path && cited.start !== undefined;
    return formatCitation(isSameFile ? { ...cited, path: "" } : cited) + MARKS[state];
  };
  const about = ({ title, citations }: DecisionAt): string =>
    `${title}  ${paint("dim", firstOf([...new Set(citations.map(place))], SHOWN.places))}`;
  const row = (finding: FindingAt): string[] => {
    const { id, severity, status, runtimes } = finding;
    return [id, severity, withExceptions(status, Object.entries(runtimes)), about(finding)];
  };
  const decisionRows = decisions.map((decision) => [decision.id, decision.status, about(decision)]);
  const parts = [
    section("Open findings", findings.filter(({ open }) => open).map(row)),
    section("Fixes that an edit could undo", findings.filter(({ open }) => !open).map(row)),
    section("Decisions", decisionRows),
  ].filter(Boolean);
  if (parts.length === 0) parts.push(`No finding or decision cites ${formatCitation(result)}.`);
  if ([...findings, ...decisions].some(({ citations }) => citations.some(({ state }) => state === "unknown")))
    parts.push("† Could not be followed from a pin, so the lines may have moved. `findings drift` tells why.");
  if (elsewhere.length > 0)
    parts.push(`Other lines of the file have ${count(elsewhere.length, "record")}: ${firstOf(elsewhere, SHOWN.ids)}.`);
  return parts.join("\n\n");
}
