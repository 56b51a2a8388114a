import { type BodyParts, resolveLinkPath } from "../../base/text/markdown.ts";
import { withoutCode } from "../../base/text/plain-text.ts";
import type { Path } from "../../base/yaml/read.ts";
import { findIds } from "../model/ids.ts";
import type { Mention, Mentions, ParsedRecord, Place } from "../model/model.ts";

/** `body` is the parsed body, or the mentions of a record that has the same path and body. */
export function findMentions(
  { fields, source }: Pick<ParsedRecord, "fields" | "source">,
  body: BodyParts | Mentions,
): Mentions {
  const ids: Mention[] = [];
  const add = (text: string, place: Place): void => {
    for (const { id, within } of findIds(text)) ids.push({ id, within, place: { ...place, word: id } });
  };
  for (const [field, text] of plainTexts(fields)) add(withoutCode(text), { field });
  if ("ids" in body) return { ...body, ids: ids.concat(body.ids.filter(({ place }) => "body" in place)) };

  for (const { text, from, to } of body.prose) add(text, { body: { from, to } });
  const paths = body.targets.flatMap(({ url, from, to }) => {
    const path = resolveLinkPath(source.path, url)?.path;
    return path === undefined ? [] : [{ path, place: { body: { from, to }, word: url } }];
  });
  return { ids, paths };
}

function plainTexts(fields: ParsedRecord["fields"]): [Path, string][] {
  const texts: [Path, string][] = [[["title"], fields.title]];
  for (const [index, { text }] of fields.evidence.entries()) texts.push([["evidence", index], text]);
  for (const [key, value] of Object.entries(fields.extra ?? {})) texts.push([["extra", key], [value].flat().join(" ")]);
  if (fields.type === "decision") return texts;
  texts.push([["resolution"], fields.resolution ?? ""]);
  for (const [name, { resolution = "" }] of Object.entries(fields.byRuntime))
    texts.push([["byRuntime", name, "resolution"], resolution]);
  return texts;
}
