import { type Diagnostic, diagnose } from "../../base/text/diagnostic.ts";
import { LIMITS } from "../../base/text/limits.ts";
import type { CatalogueRecord } from "../model/model.ts";

/** People put a space after the `#` of a comment, and `#12` is read as text. */
const HASH_WORD = /(?<=\S[ \t]{1,2})#[^\s\d#]\S*/g;

/** To YAML, `title: Fails on #include` is "Fails on" and a comment. It may be meant as one, so this only warns. */
export function checkCutText({ source, frontmatter: { yaml }, fields, evidence }: CatalogueRecord): Diagnostic[] {
  const typed = source.text.slice(yaml.from, yaml.to);
  return [...typed.matchAll(HASH_WORD)].slice(0, LIMITS.problems).flatMap(({ 0: word, index }) => {
    const prose = [fields.title, "resolution" in fields ? fields.resolution : "", ...evidence.map(({ text }) => text)];
    const before = typed.slice(0, index).trimEnd();
    const isCut = prose.some((text) => text && before.endsWith(` ${text}`));
    if (!isCut || prose.some((text) => text?.includes(word))) return [];
    const from = yaml.from + index;
    const message = `YAML takes "${word}" and the rest of the line as a comment. Put the whole value in double quotes, or a space after the #.`;
    return [diagnose(source, { from, to: from + word.length }, "warning", "yaml", message)];
  });
}
