/** Code actions: opening a record that cites the selection, and filing a finding on it. */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { CodeAction, type CodeActionParams, CodeActionTriggerKind, Command, Range } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { createRecord } from "../authoring/filing/create-record.ts";
import { likelyAreas } from "../authoring/filing/likely-areas.ts";
import type { Spell } from "../base/text/errors.ts";
import { formatCitation } from "../catalogue/model/cite.ts";
import { citedPathOf } from "../code/at/cited-code.ts";
import { knownAt } from "./known.ts";
import { linesOf, rangeOfSpan } from "./positions.ts";
import type { OpenFile } from "./workspace.ts";

export const COMMANDS = { open: "findings.open", file: "findings.file" };

/** The protocol has no way to ask for text, so each of the likeliest areas gets an action. */
const MOST_AREAS = 3;
const MOST_DUPLICATES = 3;

export interface Filing {
  uri: string;
  start: number;
  end: number;
  area: string;
  /** For a client that can ask for one. */
  title?: string;
}

type Filed = { uri: string; range: Range; message: string; hasWarnings: boolean };

export function actionsAt(file: OpenFile, { range, context }: CodeActionParams): CodeAction[] {
  // Editors ask at every move of the cursor, to show a light bulb.
  const isIdle = context.triggerKind === CodeActionTriggerKind.Automatic && !file.document.getText(range);
  if (file.own || context.only || isIdle) return [];
  const action = (title: string, command: string, argument: unknown): CodeAction =>
    CodeAction.create(title, Command.create(title, command, argument));

  const lines = linesOf(range);
  const where = lines.start === lines.end ? `line ${lines.start}` : `lines ${lines.start}-${lines.end}`;
  const opening = knownAt(file, range).map(({ record: { id, title, source } }) =>
    action(`Open ${id}: ${title.replace(/\s+/g, " ")}`, COMMANDS.open, file.uriOf(source.file)),
  );
  const filing = likelyAreas(file.catalogue, citedPathOf(file.catalogue, file.path, file))
    .slice(0, MOST_AREAS)
    .map((area) => {
      const name = file.catalogue.config.areas[area];
      const request: Filing = { uri: file.document.uri, ...lines, area };
      return action(`File a finding on ${where} in ${name ? `${area} (${name})` : area}`, COMMANDS.file, request);
    });
  return [...opening, ...filing];
}

/** Gives the place of the new record's title, and what the author should be told. */
export async function fileFinding(file: OpenFile, { start, end, area, title }: Filing, spell: Spell): Promise<Filed> {
  const heading = title ?? `Untitled finding in ${basename(file.path)}`;
  const onTheseLines = knownAt(file, Range.create(start - 1, 0, end, 0)).flatMap(({ record, covers }) =>
    record.type === "finding" && covers === "lines" ? [record] : [],
  );
  const created = await createRecord({
    dir: file.catalogue.dir,
    area,
    title: heading,
    fields: { evidence: [formatCitation({ path: file.path, start, end })] },
    repos: file.repos,
    spell,
    buffers: { [file.path]: file.document.getText() },
  });
  const uri = file.uriOf(created.file);
  const written = readFileSync(created.file, "utf8");
  const from = Math.max(0, written.indexOf(heading));
  const range = rangeOfSpan(TextDocument.create(uri, "markdown", 0, written), { from, to: from + heading.length });
  // The words of a stand-in title match only other stand-ins.
  const alike = title === undefined ? onTheseLines.slice(0, MOST_DUPLICATES) : created.duplicates;
  const duplicates = alike.map(({ id, title }) => `It may be a duplicate of ${id}, "${title}".`);
  const warnings = [...duplicates, ...created.warnings.map(({ message }) => message)];
  const message = [`Filed ${created.id} in ${created.file}.`, ...warnings, ...created.advice].join(" ");
  return { uri, range, message, hasWarnings: warnings.length > 0 };
}
