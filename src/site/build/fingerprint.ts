/** Digests of the site's data, which are equal only for values that make the same pages. */
import { readFileSync } from "node:fs";
import { digest } from "../../base/cache/cache.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import type { Sources } from "../sources.ts";

/** Undefined for a value that can't be looked into, such as a function. */
export type Fingerprint = (value: unknown) => string | undefined;

/** What the loader makes of a record's text and the settings alone. */
const PARSED = new Set(["source", "frontmatter", "fields", "body", "mentions", "evidence"]);

/** Takes in every value that it meets, so new data needs no line here. Only what is large has a shorter form. */
export function fingerprinter({ catalogue, history, citedLines, at, source, highlight }: Sources): Fingerprint {
  const shortForms = new Map<unknown, string | (() => string)>();
  for (const record of catalogue.records)
    shortForms.set(record, () => JSON.stringify(linkedParts(record), replace) + record.source.text);
  for (const edit of history.edits) shortForms.set(edit, () => JSON.stringify(edit));
  for (const { target } of citedLines.drifts)
    if (target) shortForms.set(target, `${target.commit} ${target.checkout.shallow}`);
  shortForms.set(catalogue, () => catalogue.files.map(({ path, text }) => path + digest(text)).join());
  shortForms.set(catalogue.config, () => JSON.stringify(catalogue.config));
  // Their functions depend only on the plain values beside them, or on nothing.
  for (const value of [at, source]) shortForms.set(value, () => JSON.stringify(value));
  if (highlight) shortForms.set(highlight, "highlight");

  const replace = (_key: string, value: unknown): unknown => {
    if (value === null || (typeof value !== "object" && typeof value !== "function")) return value;
    const short = shortForms.get(value);
    if (short) return typeof short === "string" ? short : shortForms.set(value, digest(short())).get(value);
    if (Array.isArray(value) || (isPlainObject(value) && value !== catalogue.cache)) return value;
    if (value instanceof Map || value instanceof Set) return [...value];
    throw new TypeError("It is no plain data.");
  };
  return (value) => {
    try {
      return digest(JSON.stringify([value], replace));
    } catch (error) {
      // So is a circle.
      if (error instanceof TypeError) return undefined;
      throw error;
    }
  };
}

/** Of all that a site is made from. */
export function fingerprintSources(sources: Sources, fingerprint: Fingerprint): string | undefined {
  return fingerprint([sources, Array.from(sources.attachments.values(), ({ file }) => digest(readFileSync(file)))]);
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function linkedParts(record: CatalogueRecord): unknown {
  const stated: Record<string, unknown> = record.fields;
  const linked = Object.entries(record).filter(([key, value]) => !PARSED.has(key) && value !== stated[key]);
  return [record.source.path, linked];
}
