/** Jumps: from an id or a marked line to the record, and from a citation to the code. */
import { type Location, type Position, Range } from "vscode-languageserver";
import { locator } from "../catalogue/load/place.ts";
import { findCitations } from "../catalogue/model/cite.ts";
import type { CatalogueRecord } from "../catalogue/model/model.ts";
import { findCitedCode } from "../code/at/cited-code.ts";
import type { Cited } from "../code/tracing/pins.ts";
import { knownAt, recordNamedAt } from "./known.ts";
import { lineText, spanAt, TOP } from "./positions.ts";
import type { OpenFile } from "./workspace.ts";

export function definitionsAt(file: OpenFile, position: Position): Location[] {
  const toRecord = ({ source }: CatalogueRecord): Location => ({ uri: file.uriOf(source.file), range: TOP });
  const { catalogue } = file.own ? file.withUnsaved() : file;
  const cited = citationAt({ ...file, catalogue }, position);
  if (cited) {
    const code = findCitedCode(catalogue, cited, file);
    const { start = 1, end = start } = code ?? {};
    return code ? [{ uri: file.uriOf(code.path), range: Range.create(start - 1, 0, end - 1, 0) }] : [];
  }
  const named = recordNamedAt(file, position);
  if (named) return [toRecord(named)];
  // The language's own server answers too, so only lines that are seen to be marked add to its answer.
  return knownAt(file, Range.create(position, position))
    .filter(({ isOpen, covers }) => isOpen && covers !== "folder")
    .map(({ record }) => toRecord(record));
}

function citationAt({ catalogue, document, own }: OpenFile, position: Position): Cited | undefined {
  const record = own && catalogue.records.find(({ source }) => source.path === own);
  if (!record) return undefined;
  const offset = document.offsetAt(position);
  const inEvidence = spanAt(typedCitations(record), offset);
  if (inEvidence) return inEvidence;

  const text = lineText(document, position.line);
  const spans = findCitations(text).map((citation) => ({ ...citation.span, citation }));
  const citation = spanAt(spans, position.character)?.citation;
  return citation && { record, citation, item: { kind: "note", text, anchor: "", citations: [citation] } };
}

/** The evidence's citations with their offsets in the file, where quotes and folded lines may stand between them. */
function typedCitations(record: CatalogueRecord) {
  const locate = locator(record);
  return record.evidence.flatMap((item, index) => {
    const typed = locate({ field: ["evidence", index] });
    let position = typed.from;
    return item.citations.flatMap((citation) => {
      const words = item.text.slice(citation.span.from, citation.span.to);
      const from = record.source.text.indexOf(words, position);
      if (from < 0 || from >= typed.to) return [];
      position = from + words.length;
      return [{ from, to: position, record, item, citation }];
    });
  });
}
