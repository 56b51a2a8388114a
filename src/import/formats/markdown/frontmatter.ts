/** Another tool's frontmatter. */
import { isMapping } from "../../../../schema/values.ts";
import { diagnose, type Source, type Span } from "../../../base/text/diagnostic.ts";
import { refuseDeepNesting } from "../../../base/text/limits.ts";
import { readYaml } from "../../../base/yaml/read.ts";
import { splitFrontmatter } from "../../../catalogue/load/frontmatter.ts";
import { refusal } from "../../pipeline/draft.ts";

/** The fields that are filled in, and the markdown after them. */
export function readFrontmatter(source: Source): { markdown: string; fields: [key: string, value: unknown][] } {
  const { text } = source;
  const tooDeep = refuseDeepNesting(source);
  if (tooDeep.length > 0) throw refusal(tooDeep);
  if (!/^\s*---/.test(text)) return { markdown: text, fields: [] };
  const frontmatter = splitFrontmatter(text);
  if ("problem" in frontmatter)
    throw refusal(diagnose(source, frontmatter.span, "error", "frontmatter", frontmatter.problem));

  const { from, to } = frontmatter.yaml;
  const reading = readYaml(text.slice(from, to));
  if ("problems" in reading) {
    const locate = (span: Span): Span => ({ from: from + span.from, to: from + span.to });
    throw refusal(reading.problems.map((each) => diagnose(source, locate(each.span), "error", "yaml", each.message)));
  }
  const fields = Object.entries(isMapping(reading.data) ? reading.data : {}).filter(
    ([, value]) => value !== null && value !== "",
  );
  return { markdown: text.slice(frontmatter.bodyFrom), fields };
}
