/** What an importer is given, and what it hands back. */
import type { DecisionFields, FindingFields } from "../../../schema/record.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import type { RelationField } from "../../catalogue/model/relations.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import type { Diagnostic, Source } from "../../text/diagnostic.ts";
import { CatalogueError } from "../../text/errors.ts";
import type { Numbering } from "./numbering.ts";

export type RecordType = "finding" | "decision";
export type Fields = Partial<Omit<FindingFields, "type" | "id"> & Omit<DecisionFields, "type" | "id">>;

export interface Origin {
  file: string;
  line: number;
}

/** A relation that the source states. It is written only if both records exist. */
export interface Link {
  field: RelationField;
  id: string;
  /** The other record is the one that writes it, as with "replaced by". */
  inverse?: boolean;
  /** The key in `extra` that keeps the id if no record has it. */
  keepAs?: string;
}

export interface Draft {
  origin: Origin;
  type: RecordType;
  id: string;
  /** What the source says. `--update` takes these. */
  stated: Fields;
  /** What a new record needs and the source doesn't say, such as a title. These never replace anything. */
  assumed: Fields;
  /** Markdown. Absent when the source has none. */
  body?: string;
  links?: Link[];
  /** Where in the catalogue a new record goes, if the source says. */
  path?: string;
  /** Images that its body shows: the file on disk, by its path from the record. */
  attachments?: Record<string, string>;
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
  /** The folder that cited paths are relative to. */
  root?: string;
  /** The source is a catalogue, and these are its own catalogue.yaml and README.md. */
  files?: Record<string, string>;
}

export interface Reading {
  drafts: Draft[];
  notes: Note[];
  legend?: Legend;
  /** So that a `--map` that fits no column is noticed. */
  columns?: string[];
}

/** A file to be written, and the place in the source that it comes from. */
export interface Output extends FileChange {
  origin: Origin;
  /** What a message calls it, such as "The record A-1". */
  subject: string;
}

export interface ImportOptions {
  /** Fields by column name. */
  map?: Record<string, string>;
  type?: RecordType;
  /** For ids that are bare numbers, or missing. */
  prefix?: string;
  dateOrder?: "day-first" | "month-first";
  commit?: string;
  update?: boolean;
  dryRun?: boolean;
}

export interface Context {
  catalogue: Catalogue;
  options: ImportOptions;
  numbering: Numbering;
}

export interface Importer {
  accepts(source: Source): boolean;
  /** Gets all the files that it accepted, since they may link to each other. */
  read(sources: Source[], context: Context, earlier: readonly Draft[]): Reading[];
}

export function problemAt({ file, line }: Origin, message: string): Diagnostic {
  return { file, line, column: 1, severity: "error", rule: "import", message };
}

/** A file that was never written is no place to send a person to. */
export function unwritable({ origin, subject }: Pick<Output, "origin" | "subject">, cause: Diagnostic): Diagnostic {
  return problemAt(origin, `${subject} can't be written. ${cause.message}`);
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
