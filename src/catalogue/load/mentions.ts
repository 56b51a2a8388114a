import { type BodyParts, resolveLinkPath } from "../../base/text/markdown.ts";
import { splitCode } from "../../base/text/plain-text.ts";
import type { Path } from "../../base/yaml/read.ts";
import { findIds } from "../model/ids.ts";
import type { Mention, Mentions, ParsedRecord } from "../model/model.ts";

export function findMentions(
  { fields, source }: Pick<ParsedRecord, "fields" | "source">,
  { prose, targets }: BodyParts,
): Mentions {
  const ids = plainTexts(fields).flatMap(([path, text]) =>
    splitCode(text)
      .filter(({ code }) => !code)
      .flatMap(({ from, to }) => findIds(text.slice(from, to)))
      .map(({ id, within }): Mention => ({ id, within, place: { field: path, word: id } })),
  );
  for (const { text, from, to } of prose) {
    for (const { id, within } of findIds(text)) ids.push({ id, within, place: { body: { from, to }, word: id } });
  }
  const paths = targets.flatMap(({ url, from, to }) => {
    const path = resolveLinkPath(source.path, url)?.path;
    return path === undefined ? [] : [{ path, place: { body: { from, to }, word: url } }];
  });
  return { ids, paths };
}

function plainTexts(fields: ParsedRecord["fields"]): [Path, string][] {
  const texts: [Path, unknown][] = [
    [["title"], fields.title],
    ...fields.evidence.map(({ text }, index): [Path, string] => [["evidence", index], text]),
    ...Object.entries(fields.extra ?? {}).map(([key, value]): [Path, unknown] => [
      ["extra", key],
      [value].flat().join(" "),
    ]),
  ];
  if (fields.type === "finding") {
    texts.push([["resolution"], fields.resolution]);
    for (const [name, { resolution }] of Object.entries(fields.byRuntime))
      texts.push([["byRuntime", name, "resolution"], resolution]);
  }
  return texts.filter((entry): entry is [Path, string] => typeof entry[1] === "string");
}
