import { type Cache, derive, rememberEach } from "../../base/cache/cache.ts";
import type { CatalogueFile, ParsedRecord } from "../model/model.ts";
import type { ConfigReading } from "./parse-config.ts";
import { type RecordParser, type RecordReading, recordParser } from "./parse-record.ts";

/** Parses each file that the cache has not seen under these settings. */
export function parseFiles(
  files: CatalogueFile[],
  settings: ConfigReading,
  cache?: Cache,
  earlier: ParsedRecord[] = [],
): RecordReading[] {
  const kept = rememberEach(cache, files, {
    name: "records",
    inputs: [settings.config, settings.incomplete],
    keyOf: ({ path, text }) => `${path}\0${text}`,
    compute(missing) {
      const parse = derive(cache, settings, createParser);
      const byPath = new Map(earlier.map((record) => [record.source.path, record]));
      // The text is at hand anyway, so the cache is spared it.
      return missing.map((file) => withSource(parse(file, byPath.get(file.path)), NO_FILE));
    },
  });
  return files.map((file, index) => withSource(kept[index] as RecordReading, file));
}

const NO_FILE = { path: "", file: "", text: "" };

function createParser({ config, incomplete }: ConfigReading): RecordParser {
  return recordParser(incomplete ? undefined : config, config);
}

function withSource({ record, meeting, diagnostics }: RecordReading, source: CatalogueFile): RecordReading {
  const body = source.text.slice((record ?? meeting)?.frontmatter.bodyFrom);
  return {
    record: record && { ...record, source, body },
    meeting: meeting && { ...meeting, source, body },
    // A message names the file from the working folder, which may have been another.
    diagnostics: diagnostics.map((diagnostic) => ({ ...diagnostic, file: source.file })),
  };
}
