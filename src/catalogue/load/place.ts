import type { Document } from "yaml";
import type { Source, Span } from "../../base/text/diagnostic.ts";
import { locateInYaml, parseYaml } from "../../base/yaml/read.ts";
import type { Place } from "../model/model.ts";
import type { Frontmatter } from "./frontmatter.ts";

type Located = { source: Source; frontmatter: Frontmatter };

/** A place's offsets in the record's file. A field that the file lacks is at its opening line. */
export function locate(record: Located, place: Place): Span {
  return locator(record)(place);
}

/** `locate` for many places of one record. The loader keeps no positions, so this parses the frontmatter again, once. */
export function locator({ source, frontmatter }: Located): (place: Place) => Span {
  let document: Document.Parsed | undefined;

  return (place) => {
    if ("body" in place) return narrow(source.text, shift(place.body, frontmatter.bodyFrom), place.word);
    document ??= parseYaml(source.text.slice(frontmatter.yaml.from, frontmatter.yaml.to));
    const span = locateInYaml(document, place.field, place.part);
    if (span) return narrow(source.text, shift(span, frontmatter.yaml.from), place.word);
    return shift({ from: 0, to: 3 }, source.text.indexOf("---"));
  };
}

export function shift({ from, to }: Span, by: number): Span {
  return { from: from + by, to: to + by };
}

function narrow(text: string, span: Span, word?: string): Span {
  if (!word) return span;
  const within = text.slice(span.from, span.to);
  for (let at = within.indexOf(word); at >= 0; at = within.indexOf(word, at + 1)) {
    const isWhole =
      !/\w/.test(within[at + word.length] ?? "") && (/^\W/.test(word) || !/\w/.test(within[at - 1] ?? ""));
    if (isWhole) return { from: span.from + at, to: span.from + at + word.length };
  }
  return span;
}
