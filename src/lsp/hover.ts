import { type Hover, MarkupKind, type Position, Range } from "vscode-languageserver";
import { markdownText } from "../base/text/write-markdown.ts";
import type { CatalogueRecord } from "../catalogue/model/model.ts";
import { statusByRuntime } from "../code/at/at.ts";
import { type Known, knownAt, recordNamedAt } from "./known.ts";
import type { OpenFile } from "./workspace.ts";

/** More would fill the screen. They are the least severe, and `findings at` lists them. */
const MOST_RECORDS = 8;

type Subject = Pick<Known, "record"> & Partial<Known>;

export function hoverAt(file: OpenFile, position: Position, kind: MarkupKind): Hover | null {
  const named = recordNamedAt(file, position);
  const subjects: Subject[] = named ? [{ record: named }] : knownAt(file, Range.create(position, position));
  if (subjects.length === 0) return null;

  const isMarkdown = kind === MarkupKind.Markdown;
  const cards = subjects.slice(0, MOST_RECORDS).map((subject) => {
    const { id, title, source } = subject.record;
    const all = [title, ...factsOf(file, subject.record), noteOn(subject)];
    const lines = all.flatMap((line) => line?.replace(/\s+/g, " ") || []);
    if (!isMarkdown) return `${id} ${lines.join("\n")}`;
    return `[${id}](<${file.uriOf(source.file)}>) ${lines.map(markdownText).join("\n\n")}`;
  });
  if (subjects.length > MOST_RECORDS) cards.push(`And ${subjects.length - MOST_RECORDS} more.`);
  return { contents: { kind, value: cards.join(isMarkdown ? "\n\n---\n\n" : "\n\n") } };
}

function factsOf({ catalogue }: OpenFile, record: CatalogueRecord): string[] {
  if (record.type === "decision") return [`Decision · ${record.status}`];
  const runtimes = Object.entries(statusByRuntime(catalogue, record)).map(([name, status]) => `${name}: ${status}`);
  return [[record.severity, record.status, record.owner].filter(Boolean).join(" · "), runtimes.join(" · ")];
}

function noteOn({ record, isOpen, covers, reason }: Subject): string | undefined {
  // A fix is meant to have changed its lines, so that is no news.
  if (record.type === "finding" && isOpen === false) return "Fixed here. An edit could undo the fix.";
  return covers === "file" || covers === "folder" ? `It cites the whole ${covers}.` : reason;
}
