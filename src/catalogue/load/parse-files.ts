import { type Cache, derive, rememberEach } from "../../base/cache/cache.ts";
import type { Catalogue, CatalogueFile } from "../model/model.ts";
import type { ConfigReading } from "./parse-config.ts";
import { type RecordParser, type RecordReading, recordParser } from "./parse-record.ts";

/** Replaces a record's source in the cache, which need not store a text that is read on every run anyway. */
const NO_FILE = { path: "", file: "", text: "" };

/** Parses each file that neither the earlier catalogue nor the cache has seen under these settings. */
export function parseFiles(
  files: CatalogueFile[],
  settings: ConfigReading,
  cache?: Cache,
  earlier?: Catalogue,
): RecordReading[] {
  const sound = earlier?.config === settings.config ? earlier.records.filter(({ invalid }) => !invalid.length) : [];
  const byPath = new Map(sound.map((record) => [record.source.path, record]));
  const changed = files.filter((file) => byPath.get(file.path)?.source !== file);
  const kept = rememberEach(cache, changed, {
    name: "records",
    inputs: [settings.config, settings.incomplete],
    keyOf: ({ path, text }) => `${path}\0${text}`,
    compute(missing) {
      const parse = derive(cache, settings, createParser);
      return missing.map((file) => withSource(parse(file, byPath.get(file.path)), NO_FILE));
    },
  });
  const readings = new Map(changed.map((file, index) => [file, withSource(kept[index] as RecordReading, file)]));
  return files.map((file) => readings.get(file) ?? { record: byPath.get(file.path), diagnostics: [] });
}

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
