/** What a format is given, and what it hands back. A format only reads: the pipeline decides and writes. */
import type { GuessKind } from "../../../schema/guesses.ts";
import type { DecisionFields, FindingFields } from "../../../schema/record.ts";
import type { Diagnostic, Source } from "../../base/text/diagnostic.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import type { RelationField } from "../../catalogue/model/relations.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import type { Answers, Question, Seen } from "../tables/answers.ts";

export type RecordType = "finding" | "decision";
export type Fields = Partial<Omit<FindingFields, "type" | "id"> & Omit<DecisionFields, "type" | "id">>;

/** The key in `extra` for the headings over a record. */
export const LISTED_UNDER = "Listed under";

export interface Origin {
  file: string;
  line: number;
}

/** A relation that the source states. It is written only if both records exist. */
export interface Link {
  field: RelationField;
  id: string;
  /** The other record's own file in the source, which is surer than its id. */
  file?: string;
  /** The other record is the one that writes it, as with "replaced by". */
  inverse?: boolean;
  /** The key in `extra` that keeps the id if no record has it. */
  keepAs?: string;
}

export interface Guess {
  kind: GuessKind;
  /** What the source says there. */
  words?: string;
}

export interface Draft {
  origin: Origin;
  type: RecordType;
  /** Absent when the source gives none. The pipeline then numbers it after `prefix`. */
  id?: string;
  prefix: string;
  /** Its id is a place in a numbered list, which may be another finding's in the next version. */
  isOrdinal?: boolean;
  /** It is put together from several places in a document, such as a summary and a section. */
  isJoined?: boolean;
  /** For when `id` is another record's, as with two folders of ADRs that each number from 1. */
  spareId?: string;
  /** The folder that is its register, if it has a file to itself. */
  folder?: string;
  /** The files in that folder that this import doesn't read, with the ids that they would get. */
  neighbours?: (Pick<Draft, "id" | "spareId"> & { file: string })[];
  /** A program that wrote the source, and whose word counts for more than a document's. */
  author?: "export" | "scan";
  /** In an export, of the record as it was exported. */
  checksum?: string;
  /** When it last changed, if its tracker says so in no field that is kept. */
  updated?: string;
  /** Its body was converted from wiki markup. */
  isFromJira?: boolean;
  /** The source shows the finding as it is on this one runtime. */
  runtime?: string;
  /** What its confidentiality fields say, such as "Yes" or the name of a security level. */
  confidentiality?: string[];
  /** What the source says. */
  stated: Fields;
  /** What was worked out from it, or is blank in it. This gives way to the team's edits without a word. */
  derived: Fields;
  /** What a new record needs, and the source has no say in. */
  defaults: Fields;
  /** Markdown. Absent when the source has none. */
  body?: string;
  links?: Link[];
  guesses?: Guess[];
  /** Where in the catalogue a new record goes, if the source says. */
  path?: string;
}

/** Something that was left out, or read in a way that a person should look over. */
export interface Note extends Origin {
  kind: "skipped" | "unsure";
  message: string;
}

/** What a document says about the register as a whole. */
export interface Legend {
  origin: Origin;
  title?: string;
  /** Markdown for README.md. */
  introduction?: string;
  /** Names by id prefix. */
  areas?: Record<string, string>;
  /** Meanings by term, in the document's order: severities and abbreviations alike. */
  terms?: Record<string, string>;
  /** Those that it lists as runtimes, each with all its names. */
  runtimes?: { names: string[]; meaning: string }[];
  /** The folder that cited paths are relative to. */
  root?: string;
  /** The source is a catalogue. These are its catalogue.yaml, and its minutes by path. */
  exported?: { settings?: string; minutes: [path: string, text: string][] };
}

export interface Reading {
  drafts: Draft[];
  notes: Note[];
  legend?: Legend;
  /** So that a `--map` that fits no column is noticed. */
  columns?: string[];
  seen?: Seen;
  questions?: Question[];
  /** How much of the file's text went into no record, from 0 to 1. */
  leftOut?: { file: string; share: number };
}

/** A file to be written, and the place in the source that it comes from. */
export interface Output extends FileChange {
  origin: Origin;
  /** What a message calls it, such as "The record A-1". */
  subject: string;
  /** What the report says of it, if it is no record. */
  sentence?: string;
}

export interface ImportOptions extends Answers {
  commit?: string;
  includeConfidential?: boolean;
  update?: boolean;
  /** Whose value a field keeps when both have changed it. */
  prefer?: "source" | "catalogue";
}

export interface Context {
  readonly catalogue: Catalogue;
  readonly options: ImportOptions;
}

/** One import, and what its steps have noticed so far. */
export interface Run extends Context {
  notes: Note[];
}

export interface Format {
  accepts(source: Source): boolean;
  /** Gets all the files that it accepted, since they may belong together. */
  read(sources: Source[], context: Context): Reading[];
}

/** All of a draft's fields, as a new record gets them. */
export function fieldsOf({ defaults, derived, stated }: Draft): Fields {
  const isSaid = ([, value]: [string, unknown]): boolean => value !== undefined;
  const layers = [defaults, derived, stated].flatMap((fields) => Object.entries(fields).filter(isSaid));
  return Object.fromEntries(layers);
}

export function problemAt({ file, line }: Origin, message: string): Diagnostic {
  return { file, line, column: 1, severity: "error", rule: "import", message };
}

/** A file that was never written is no place to send a person to. */
export function unwritable(output: Pick<Output, "origin" | "subject"> | undefined, cause: Diagnostic): Diagnostic {
  return output ? problemAt(output.origin, `${output.subject} can't be written. ${cause.message}`) : cause;
}

export function refusal(problems: Diagnostic | Diagnostic[]): CatalogueError {
  return new CatalogueError("Nothing was imported.", [problems].flat());
}

export function skipped({ file, line }: Origin, message: string): Note {
  return { file, line, kind: "skipped", message };
}

export function unsure({ file, line }: Origin, message: string): Note {
  return { file, line, kind: "unsure", message };
}

/** A cell's words for a message, which has no room for a paragraph. */
export function quoted(text: string): string {
  return `"${text.length > 80 ? `${text.slice(0, 79)}…` : text}"`;
}
