import { FORMAT_VERSION } from "../../schema/config.ts";
import { CONFIG_FILE } from "../catalogue/load/parse-config.ts";
import { isLoadedPath } from "../catalogue/load/read-files.ts";
import { findAttachment, themeFiles } from "../catalogue/model/attachments.ts";
import type { Catalogue, CatalogueRecord } from "../catalogue/model/model.ts";
import { locateInRepository } from "../catalogue/model/publishable.ts";
import { checksumOf } from "../catalogue/snapshot.ts";
import { cleanBody } from "../catalogue/write/edit-record.ts";

/** A record as `export`, `list`, `show` and /catalogue.json give it. These names are a public contract. */
export function recordJson(record: CatalogueRecord): Record<string, unknown> {
  const { fields, source, body, relations, links, backlinks } = record;
  const evidence = record.evidence.map(({ citations, ...item }) => ({
    ...item,
    citations: citations.map(({ path, start = null, end = null, external }) => ({
      path,
      start,
      end,
      ...(external && { external }),
    })),
  }));
  const derived = record.type === "finding" && {
    area: record.area,
    runtimes: record.runtimes,
    runtimesDerived: record.runtimesDerived,
    components: record.components,
  };
  return { ...fields, ...derived, evidence, body: cleanBody(body), file: source.path, relations, links, backlinks };
}

export function catalogueJson({
  findings,
  decisions,
}: Pick<Catalogue, "findings" | "decisions">): Record<string, unknown> {
  return {
    version: FORMAT_VERSION,
    findings: findings.map(recordJson),
    decisions: decisions.map(recordJson),
    checksums: Object.fromEntries([...findings, ...decisions].map((record) => [record.id, checksumOf(record)])),
  };
}

/** The text of the files that are no records, without which an import would not give the same catalogue. */
export function ownFiles({ files, introduction, meetings }: Catalogue): Record<string, string | undefined> {
  return {
    [CONFIG_FILE]: files.find(({ path }) => path === CONFIG_FILE)?.text,
    "README.md": introduction || undefined,
    ...Object.fromEntries(meetings.map(({ source }) => [source.path, source.text])),
  };
}

/** The files that catalogue.yaml and these records name, and that an export doesn't hold. */
export function filesLeftOut(catalogue: Catalogue, records: readonly CatalogueRecord[]): string[] {
  const linked = records.flatMap(({ mentions }) => mentions.paths.map(({ path }) => path));
  const located = linked.flatMap((path) => locateInRepository(catalogue.dir, path) ?? []);
  const attachments = located.filter((path) => !isLoadedPath(path) && findAttachment(catalogue, path));
  return [...new Set([...themeFiles(catalogue.config).map(({ path }) => path), ...attachments])];
}
