/** Notes which parts of the site a page reads while it is rendered, and repeats those reads in a later build. */
import type { Catalogue } from "../../catalogue/model/model.ts";
import type { PageData } from "../integration/channel.ts";
import { DERIVED } from "../site.ts";
import { isPlainObject } from "./fingerprint.ts";

/**
 * Each read is three lines: a path of properties as JSON, such as `["table","tones"]`; what was asked of the value
 * there, which is `value`, `shape`, `get` or `has`; and for the last two, the name of a Map's key.
 */
export interface Reads {
  properties: string[];
  lookups: string[];
}

export interface Tracer {
  /** Renders one page at a time, from a view of the site. */
  trace<Result>(render: (site: PageData) => Result | Promise<Result>): Promise<[Result, Reads]>;
  /** What that read gives today. */
  repeat(read: string): unknown;
}

export function createTracer(site: PageData): Tracer {
  let page = { properties: new Set<string>(), lookups: new Set<string>(), closures: new Map<string, unknown>() };
  let keyNames: KeyNames | undefined;

  // The settings and the records are compared by identity, so they can have no view.
  const whole: unknown[] = [site.catalogue.config, site.catalogue.cache, site.at, site.source];
  const shapeOf = (value: unknown): string | string[] | undefined => {
    if (value instanceof Map) return "Map";
    return isPlainObject(value) && !whole.includes(value) && !("frontmatter" in value) ? Object.keys(value) : undefined;
  };

  /** Gives the value, or a view of it that notes deeper reads. A Map's entries and a list's items are read whole. */
  const getterOf = (path: string[], value: unknown): (() => unknown) => {
    const shape = shapeOf(value);
    const read = `${JSON.stringify(path)}\n${shape ? "shape" : "value"}\n`;
    const view = value instanceof Map ? mapView(path, value) : shape ? objectView(path, value as object) : value;
    return () => {
      page.properties.add(read);
      return view;
    };
  };

  const objectView = (path: string[], object: object): object => {
    const view = {};
    for (const [key, value] of Object.entries(object)) {
      let getter: (() => unknown) | undefined;
      const get = (): unknown => {
        getter ??= getterOf([...path, key], value);
        return getter();
      };
      Object.defineProperty(view, key, { get, enumerable: true });
    }
    return view;
  };

  const mapView = (path: string[], map: Map<unknown, unknown>): object => {
    const place = JSON.stringify(path);
    const noteWhole = (): unknown => page.properties.add(`${place}\nvalue\n`);
    const lookUp = (how: "get" | "has") => (key: unknown) => {
      if (typeof key !== "string" && map.size > 0) keyNames ??= nameKeys(site.catalogue);
      const name = typeof key === "string" ? `"${key}` : map.size > 0 && keyNames?.nameOf.get(key);
      if (name) page.lookups.add(`${place}\n${how}\n${name}`);
      else noteWhole();
      return map[how](key);
    };
    const [get, has] = [lookUp("get"), lookUp("has")];
    return new Proxy(map, {
      get(_, name) {
        if (name === "get" || name === "has") return name === "get" ? get : has;
        noteWhole();
        const member = Reflect.get(map, name);
        return typeof member === "function" ? member.bind(map) : member;
      },
    });
  };

  const getters = new Map<string, () => unknown>();
  const siteView: PageData = new Proxy(site, {
    get(_, name: keyof typeof DERIVED) {
      // A closure would read the site unseen, or remember what another page read. So each page makes its own.
      if (name in DERIVED && typeof site[name] === "function")
        return page.closures.get(name) ?? page.closures.set(name, DERIVED[name](siteView)).get(name);
      return (getters.get(name) ?? getters.set(name, getterOf([name], site[name])).get(name))?.();
    },
  });

  return {
    async trace(render) {
      page = { properties: new Set(), lookups: new Set(), closures: new Map() };
      const result = await render(siteView);
      return [result, { properties: [...page.properties], lookups: [...page.lookups] }];
    },
    repeat(read) {
      const [, path = "", how, name = ""] = /^(.*?)\n(\w+)\n(.*)$/s.exec(read) ?? [];
      const value = (JSON.parse(path) as string[]).reduce((parent: unknown, key) => Object(parent)[key], site);
      if (how === "shape") return shapeOf(value);
      if (how === "value" || !(value instanceof Map)) return value;
      if (!name.startsWith('"')) keyNames ??= nameKeys(site.catalogue);
      const key = name.startsWith('"') ? name.slice(1) : keyNames?.keyOf.get(name);
      return how === "get" ? value.get(key) : value.has(key);
    },
  };
}

interface KeyNames {
  nameOf: Map<unknown, string>;
  keyOf: Map<string, unknown>;
}

/** Names that hold from one build to the next, for the objects that Maps are keyed by. */
function nameKeys({ records }: Catalogue): KeyNames {
  const keyOf = new Map<string, unknown>();
  for (const record of records) {
    keyOf.set(record.id, record);
    for (const [index, item] of record.evidence.entries()) {
      keyOf.set(`${record.id} ${index}`, item);
      for (const [inner, citation] of item.citations.entries()) keyOf.set(`${record.id} ${index} ${inner}`, citation);
    }
  }
  return { keyOf, nameOf: new Map(Array.from(keyOf, ([name, key]) => [key, name])) };
}
