/** Every address of the site, under its base path. Also runs in the browser. */
import { type Filter, withFilter } from "../catalogue/query/filter.ts";

export type Addresses = ReturnType<typeof addresses>;

/** `base` starts and ends with `/`. `trailingSlash` is false in a host that sets Astro's to `never`. */
export function addresses(base: string, trailingSlash = true) {
  const page = (path: string): string =>
    trailingSlash ? base + path : (base + path).replace(/(?<=.)\/(?=$|[?#])/, "");
  return {
    base,
    trailingSlash,
    /** The first page: `base`, as a link. */
    home: page(""),
    /** Any other page or file, such as `decisions/`. */
    page,
    record: (id: string): string => page(`${id}/`),
    table: (filter: Filter): string => withFilter(page(""), filter),
    runtime: (name: string): string => page(`runtimes/${name}/`),
    component: (name: string): string => page(`components/${slug(name)}/`),
    file: (path: string): string => page(`files/${slug(path)}/`),
    /** The triage page, or that of a queue or an ISO week. */
    triage: (name?: string): string => page(name ? `triage/${name}/` : "triage/"),
    /** The minutes of one day, or the list of all. */
    meeting: (date?: string): string => page(date ? `triage/meetings/${date}/` : "triage/meetings/"),
    feed: (runtime?: string): string => page(runtime ? `runtimes/${runtime}/feed.xml` : "feed.xml"),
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
