/** Computes all that depends only on one file and the settings. The result is cached, so work is best done here. */
import type { Config } from "../../../schema/config.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { refuseNestingAt } from "../../base/text/limits.ts";
import { readBody } from "../../base/text/markdown.ts";
import { readEvidence } from "../model/evidence.ts";
import { areaOf } from "../model/ids.ts";
import type { CatalogueFile, Meeting, ParsedRecord } from "../model/model.ts";
import { componentsOf, placeFinding } from "../model/placement.ts";
import { listRuntimes } from "../model/runtimes.ts";
import { findMentions } from "./mentions.ts";
import { defaultConfig } from "./parse-config.ts";
import { fieldsReader } from "./read-fields.ts";

export interface RecordReading {
  /** Absent when the file is too broken to have an id. */
  record?: ParsedRecord;
  /** In place of a record, for a file with `type: meeting`. */
  meeting?: Meeting;
  diagnostics: Diagnostic[];
}

/** `earlier` is what the same file held before. Most edits leave its body, and so need no markdown parser. */
export type RecordParser = (source: CatalogueFile, earlier?: ParsedRecord) => RecordReading;

/** Records are held to the words of `vocabulary`. Without one, any word will do. */
export function recordParser(vocabulary?: Config, config = vocabulary ?? defaultConfig()): RecordParser {
  const readFields = fieldsReader(vocabulary);
  const [runtimes, areas] = [listRuntimes(config, []), Object.keys(config.areas)];

  return (source, earlier) => {
    const { head, diagnostics } = readFields(source);
    if (!head) return { diagnostics };
    const { frontmatter, fields, invalid } = head;
    const file = { source, frontmatter, body: source.text.slice(frontmatter.bodyFrom) };
    const parts = earlier?.body === file.body ? earlier.mentions : readBody(file.body);
    if ("tooDeepAt" in parts && parts.tooDeepAt !== undefined)
      return { diagnostics: [...diagnostics, ...refuseNestingAt(source, frontmatter.bodyFrom + parts.tooDeepAt)] };
    // Minutes tell of the past, so the ids and words in them need not exist any more.
    if (fields.type === "meeting") return { meeting: { ...fields, ...file }, diagnostics };

    const evidence = readEvidence(fields.evidence);
    const mentions = findMentions({ source, fields }, parts);
    const record = { ...file, fields, invalid, evidence, mentions, area: areaOf(fields.id, areas) };
    if (fields.type === "decision") return { record, diagnostics };
    const placement = {
      ...placeFinding(config, runtimes, fields, evidence),
      components: componentsOf(config, evidence),
    };
    return { record: { ...record, ...placement }, diagnostics };
  };
}
