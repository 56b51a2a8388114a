/** The linked, read-only catalogue that rules, reports and pages all work from. */

import type { Config, RuntimeConfig } from "../../../schema/config.ts";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import type { MeetingFields } from "../../../schema/meeting.ts";
import type { DecisionFields, FindingFields, RecordFields } from "../../../schema/record.ts";
import type { Cache } from "../../base/cache/cache.ts";
import type { Source, Span } from "../../base/text/diagnostic.ts";
import type { Path } from "../../base/yaml/read.ts";
import type { Frontmatter } from "../load/frontmatter.ts";
import type { Citation } from "./cite.ts";
import type { Relation } from "./relations.ts";

/** A file of the catalogue. */
export interface CatalogueFile extends Source {
  /** Relative to the catalogue's folder, with forward slashes. */
  path: string;
}

/** A markdown file with frontmatter. */
export interface FileWithFields {
  source: CatalogueFile;
  frontmatter: Frontmatter;
  body: string;
}

/** Somewhere in a record: a field or a stretch of the body, narrowed to `word` where that is typed in it. */
export type Place = ({ field: Path; part?: "key" | "value" } | { body: Span }) & { word?: string };

/** A word in a record's prose that has the shape of an id. */
export interface Mention {
  id: string;
  /** The longer word that it stands in. */
  within?: string;
  place: Place;
}

export interface Mentions {
  ids: Mention[];
  /** What the body links to or shows as images: from the catalogue's folder, or after `/`, from the repository's top. */
  paths: { path: string; place: Place }[];
}

/** One file, read and validated, before it meets the others. A finding also has its placement by then. */
export interface ParsedRecord<Fields extends RecordFields = RecordFields> extends FileWithFields {
  /** As the file states them, in the clean form. */
  fields: Fields;
  /** What its prose names, whether or not that exists. */
  mentions: Mentions;
  /** Fields that did not validate. They hold placeholders, so that the rest of the record is still checked. */
  invalid: string[];
  area: string;
  evidence: Evidence[];
}

export interface Evidence extends EvidenceFields {
  anchor: string;
  citations: Citation[];
}

interface Linked<Fields extends RecordFields> extends ParsedRecord<Fields> {
  /** Both those that it states and those that other records state about it. */
  relations: Relation[];
  /** The records that it names, in text or as a relation. */
  links: string[];
  backlinks: string[];
}

export interface Finding extends Omit<FindingFields, "evidence" | "runtimes">, Linked<FindingFields> {
  runtimes: "all" | string[];
  runtimesDerived: boolean;
  /** It reaches every runtime through code that they share, besides any that `runtimes` names. */
  inSharedCode: boolean;
  components: string[];
}

export interface Decision extends Omit<DecisionFields, "evidence">, Linked<DecisionFields> {}

export type CatalogueRecord = Finding | Decision;

/** The minutes of a triage meeting. They are no record: they have no id, and nothing links to them. */
export interface Meeting extends MeetingFields, FileWithFields {}

export interface Runtime extends RuntimeConfig {
  name: string;
  label: string;
}

export type Scales = Pick<Config, "statuses" | "severities" | "runtimes">;

/** As much of a catalogue as it takes to read a finding's status. A browser is given no more. */
export interface Vocabulary {
  config: Scales;
  runtimes: Runtime[];
}

export interface Catalogue {
  /** The folder, as an absolute path. */
  dir: string;
  /** Every file that it was made from, catalogue.yaml and README.md included. */
  files: CatalogueFile[];
  config: Config;
  /** The markdown of README.md. */
  introduction: string;
  /** Those in catalogue.yaml, or else those that the records use. */
  runtimes: Runtime[];
  /** Prefix to name, for the findings' areas. */
  areas: Map<string, string>;
  /** Each in natural order of id. */
  records: CatalogueRecord[];
  findings: Finding[];
  decisions: Decision[];
  /** Oldest first. */
  meetings: Meeting[];
  /** By id or alias, in lower case. Use `findRecord`. */
  index: Map<string, CatalogueRecord>;
  /** Files too broken to yield a record, by their name in lower case, so that naming one is no second error. */
  unreadable: Set<string>;
  /** The one that it was loaded through, which also keeps what is worked out from it. */
  cache?: Cache;
}

/** The record with this id or alias, in any case. */
export function findRecord(catalogue: Pick<Catalogue, "index">, id: string): CatalogueRecord | undefined {
  return catalogue.index.get(id.toLowerCase());
}

/** The record that a link's last step names, as `QU-1.md` does after its file has moved, or the address `QU-1/`. */
export function findLinkedRecord(catalogue: Pick<Catalogue, "index">, path: string): CatalogueRecord | undefined {
  return findRecord(catalogue, /([^/]*?)(?:\.md|\/)?$/i.exec(path)?.[1] ?? "");
}

/** What a finding is a duplicate of, what that is a duplicate of, and so on. The last one tracks the defect. */
export function duplicateChain(catalogue: Pick<Catalogue, "index">, duplicate: Finding): Finding[] {
  const chain = new Set([duplicate]);
  for (const { duplicateOf = "" } of chain) {
    const next = findRecord(catalogue, duplicateOf);
    if (next?.type === "finding") chain.add(next);
  }
  return [...chain].slice(1);
}
