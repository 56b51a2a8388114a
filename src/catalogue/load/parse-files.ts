/** Parses each file that the cache has not seen under these settings. */
import type { Config } from "../../../schema/config.ts";
import { type Cache, rememberEach } from "../../base/cache/cache.ts";
import { readEvidence } from "../model/evidence.ts";
import type { CatalogueFile, FileWithFields, Meeting, ParsedRecord } from "../model/model.ts";
import { type RecordReading, recordParser } from "./parse-record.ts";

/** A reading without the file's text, which is at hand anyway. */
interface Kept extends Pick<RecordReading, "diagnostics"> {
  record?: Omit<ParsedRecord, "source" | "body">;
  meeting?: Omit<Meeting, "source" | "body">;
}

export function parseFiles(files: CatalogueFile[], config: Config | undefined, cache?: Cache): RecordReading[] {
  const parse = (some: CatalogueFile[]): RecordReading[] => {
    const parseOne = recordParser(config);
    return some.map((file) => {
      const reading = parseOne(file);
      if (reading.record) reading.record.evidence = readEvidence(reading.record.fields.evidence);
      return reading;
    });
  };
  if (!cache) return parse(files);

  const kept = rememberEach(cache, files, {
    name: "records",
    inputs: config,
    keyOf: ({ path, text }) => `${path}\0${text}`,
    compute: (missing) => parse(missing).map(withoutText),
  });
  return files.map((file, index) => withText(kept[index] as Kept, file));
}

function withoutText({ record, meeting, diagnostics }: RecordReading): Kept {
  const strip = <Parsed extends FileWithFields>({ source: _, body: __, ...rest }: Parsed) => rest;
  return { record: record && strip(record), meeting: meeting && strip(meeting), diagnostics };
}

function withText({ record, meeting, diagnostics }: Kept, source: CatalogueFile): RecordReading {
  const body = source.text.slice((record ?? meeting)?.frontmatter.bodyFrom);
  return {
    record: record && { source, body, ...record },
    meeting: meeting && { source, body, ...meeting },
    // A message names the file from the working folder, which may have been another.
    diagnostics: diagnostics.map((diagnostic) => ({ ...diagnostic, file: source.file })),
  };
}
