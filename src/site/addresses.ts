/** Every address of the site, under its base path. Also runs in the browser. */
import { type Filter, formatFilter } from "../catalogue/query/filter.ts";

export interface Addresses {
  /** Starts and ends with `/`. */
  base: string;
  /** Any other page or file, such as `decisions/`. */
  page(path: string): string;
  record(id: string): string;
  table(filter: Filter): string;
  runtime(name: string): string;
  component(name: string): string;
  file(path: string): string;
  /** The triage page, or that of a queue or an ISO week. */
  triage(name?: string): string;
  feed(runtime?: string): string;
}

export function addresses(base: string): Addresses {
  return {
    base,
    page: (path) => base + path,
    record: (id) => `${base}${id}/`,
    table: (filter) => `${base}?${formatFilter(filter)}`.replace(/\?$/, ""),
    runtime: (name) => `${base}runtimes/${name}/`,
    component: (name) => `${base}components/${slug(name)}/`,
    file: (path) => `${base}files/${slug(path)}/`,
    triage: (name) => (name ? `${base}triage/${name}/` : `${base}triage/`),
    feed: (runtime) => (runtime ? `${base}runtimes/${runtime}/feed.xml` : `${base}feed.xml`),
  };
}

/** `g/p`, `/g/p/` and `g//p` all become `/g/p/`, with anything that an address can't hold escaped. */
export function cleanBase(typed: string): string {
  const path = `/${typed}/`.replace(/[/\\]+/g, "/").replace(/[?#&']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return new URL(path, "http://localhost").pathname;
}

/** A path that every static host serves as it is. Different paths get different slugs. */
export function slug(path: string): string {
  return path.replace(
    /(?<=^|\/)\.|(?<=^|\/)index(?=\.html$)|\/(?=\/)|[^\w./-]/gu,
    (text) => `~${text.codePointAt(0)?.toString(16)}~`,
  );
}
