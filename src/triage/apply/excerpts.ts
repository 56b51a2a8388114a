/** The part of a catalogue that one decision is planned on. To link all of it again for each would take quadratic time. */
import { inMemory } from "../../base/cache/cache.ts";
import { assembleCatalogue, catalogueFile } from "../../catalogue/load/load.ts";
import { CONFIG_FILE } from "../../catalogue/load/parse-config.ts";
import { connectedRecords } from "../../catalogue/model/connected.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import type { FileChange } from "../../catalogue/write/write.ts";

export function createExcerpts(before: Catalogue) {
  const texts = new Map(before.files.map(({ path, text }) => [path, text]));
  /** By id, the files that earlier decisions have tied to a record. */
  const tied = new Map<string, string[]>();

  const pathsOf = (ids: string[]): string[] => {
    const connected = connectedRecords(
      before,
      ids.flatMap((id) => findRecord(before, id) ?? []),
    );
    return [
      ...new Set([...Array.from(connected, ({ source }) => source.path), ...ids.flatMap((id) => tied.get(id) ?? [])]),
    ];
  };

  return {
    /** These records and all that they are connected to, with the changes that are staged so far. */
    about(ids: string[], staged: ReadonlyMap<string, FileChange>): Catalogue {
      const files = [CONFIG_FILE, ...pathsOf(ids)].flatMap((path) => {
        const text = staged.has(path) ? staged.get(path)?.text : texts.get(path);
        return text === undefined ? [] : catalogueFile(before.dir, path, text);
      });
      return { ...assembleCatalogue(before.dir, files, inMemory(before.cache)).catalogue, runtimes: before.runtimes };
    },

    /** Notes that a decision on these records wrote these files. */
    join(ids: string[], written: string[]): void {
      const paths = [...new Set([...pathsOf(ids), ...written])];
      for (const id of ids) tied.set(id, paths);
    },
  };
}
