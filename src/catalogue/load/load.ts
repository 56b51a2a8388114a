/** files → parse → validate → link. Everything that reads a catalogue comes through here. */
import { readFileSync, statSync } from "node:fs";
import { join, posix, relative, resolve, sep } from "node:path";
import fastGlob from "fast-glob";
import type { Diagnostic } from "../../text/diagnostic.ts";
import { UsageError } from "../../text/errors.ts";
import { refuseDeepNesting, refuseLargeFile, refuseNestingAt } from "../../text/limits.ts";
import { readBody } from "../../text/markdown.ts";
import type { Catalogue, CatalogueFile } from "../model/model.ts";
import { linkRecords } from "./link.ts";
import { CONFIG_FILE, parseConfig } from "./parse-config.ts";
import { type RecordReading, recordParser } from "./parse-record.ts";

export interface Loaded {
  catalogue: Catalogue;
  diagnostics: Diagnostic[];
}

/** Lets a caller that loads again and again parse only the files that changed. Start with `{}`. */
export interface ParseCache {
  configText?: string;
  readings?: Map<string, { text: string; reading: RecordReading }>;
}

/** Whether a path in the catalogue holds a record: markdown, but no README and nothing hidden. */
export function isRecordPath(path: string): boolean {
  return /\.md$/i.test(path) && !/(?:^|\/)(?:readme\.md$|\.|node_modules\/)/i.test(path);
}

export function catalogueFile(dir: string, path: string, text: string): CatalogueFile {
  return { path, text, file: relative(process.cwd(), join(dir, path)).split(sep).join("/") };
}

/** Reads and links a catalogue. The diagnostics are those of single files; `checkCatalogue` adds the rules'. */
export function loadCatalogue(folder: string, cache?: ParseCache): Loaded {
  const dir = resolve(folder);
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(
      `There is no catalogue at ${folder}. Name its folder with --dir, or start one with \`findings init\`.`,
    );
  }
  const paths = fastGlob.sync(["**/*.{md,markdown}", "catalogue.{yaml,yml}"], {
    cwd: dir,
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
    ignore: ["**/node_modules"],
  });

  const files: CatalogueFile[] = [];
  const refusals: Diagnostic[] = [];
  for (const path of paths.sort()) {
    const { file } = catalogueFile(dir, path, "");
    const problems = refuseLargeFile(file, statSync(join(dir, path)).size);
    if (!/\.md$/i.test(path) && path !== CONFIG_FILE) {
      const name = /\.markdown$/i.test(path) ? `${posix.parse(path).name}.md` : CONFIG_FILE;
      const message = `This file is not read. Rename it to ${name}.`;
      problems.push({ file, line: 1, column: 1, severity: "error", rule: "schema", message });
    }
    if (problems.length === 0) files.push({ path, file, text: readFileSync(join(dir, path), "utf8") });
    refusals.push(...problems);
  }
  const { catalogue, diagnostics } = assembleCatalogue(dir, files, cache);
  return { catalogue, diagnostics: [...refusals, ...diagnostics] };
}

/** The same from files in memory: a change that is not written yet, or a revision in git. */
export function assembleCatalogue(dir: string, files: CatalogueFile[], cache: ParseCache = {}): Loaded {
  const configFile = files.find(({ path }) => path === CONFIG_FILE);
  const { config, diagnostics, incomplete } = parseConfig(configFile);
  const parse = recordParser(incomplete ? undefined : config);

  const known = cache.configText === configFile?.text ? cache.readings : undefined;
  const readings = files
    .filter(({ path }) => isRecordPath(path))
    .map((file) => {
      const cached = known?.get(file.path);
      return [file.path, cached?.text === file.text ? cached : { text: file.text, reading: parse(file) }] as const;
    });
  Object.assign(cache, { configText: configFile?.text, readings: new Map(readings) });

  const records = readings.flatMap(([, { reading }]) => reading.record ?? []);
  const unreadable = readings
    .filter(([, { reading }]) => !reading.record)
    .map(([path]) => posix.parse(path).name.toLowerCase());
  const readme = files.find(({ path }) => path.toLowerCase() === "readme.md");
  const tooDeep = readme ? refuseDeepMarkdown(readme) : [];
  const introduction = readme && tooDeep.length === 0 ? readme.text : "";
  return {
    catalogue: { dir, files, config, introduction, unreadable: new Set(unreadable), ...linkRecords(config, records) },
    diagnostics: [...diagnostics, ...tooDeep, ...readings.flatMap(([, { reading }]) => reading.diagnostics)],
  };
}

function refuseDeepMarkdown(file: CatalogueFile): Diagnostic[] {
  const refusals = refuseDeepNesting(file);
  return refusals.length > 0 ? refusals : refuseNestingAt(file, readBody(file.text).tooDeepAt);
}
