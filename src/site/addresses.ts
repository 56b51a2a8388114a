/** Every address of the site, under its base path. Also runs in the browser. */
import { type Filter, formatFilter } from "../catalogue/query/filter.ts";

export interface Addresses {
  /** Starts and ends with `/`. */
  base: string;
  /** The first page: `base`, as a link. */
  home: string;
  /** False in a host that sets Astro's `trailingSlash` to `never`. */
  trailingSlash: boolean;
  /** Any other page or file, such as `decisions/`. */
  page(path: string): string;
  record(id: string): string;
  table(filter: Filter): string;
  runtime(name: string): string;
  component(name: string): string;
  file(path: string): string;
  /** The triage page, or that of a queue or an ISO week. */
  triage(name?: string): string;
  /** The minutes of one day, or the list of all. */
  meeting(date?: string): string;
  feed(runtime?: string): string;
}

export function addresses(base: string, trailingSlash = true): Addresses {
  const page = (path: string): string =>
    trailingSlash ? base + path : (base + path).replace(/(?<=.)\/(?=$|[?#])/, "");
  return {
    base,
    home: page(""),
    trailingSlash,
    page,
    record: (id) => page(`${id}/`),
    table: (filter) => `${page("")}?${formatFilter(filter)}`.replace(/\?$/, ""),
    runtime: (name) => page(`runtimes/${name}/`),
    component: (name) => page(`components/${slug(name)}/`),
    file: (path) => page(`files/${slug(path)}/`),
    triage: (name) => page(name ? `triage/${name}/` : "triage/"),
    meeting: (date) => page(date ? `triage/meetings/${date}/` : "triage/meetings/"),
    feed: (runtime) => page(runtime ? `runtimes/${runtime}/feed.xml` : "feed.xml"),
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
    /(?<=^|\/)\.|(?<=^|\/)index(?=\.html(?:\/|$))|\/(?=\/)|[^\w./-]/gu,
    (text) => `~${text.codePointAt(0)?.toString(16)}~`,
  );
}
