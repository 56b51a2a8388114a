/** Another tool's frontmatter. */
import { isMapping } from "../../../../schema/values.ts";
import { splitFrontmatter } from "../../../catalogue/load/frontmatter.ts";
import { diagnose, type Source, type Span } from "../../../text/diagnostic.ts";
import { readYaml } from "../../../yaml/read.ts";
import { refusal } from "../../pipeline/draft.ts";

/** The fields that are filled in, and the markdown after them. */
export function readFrontmatter(source: Source): { markdown: string; fields: [key: string, value: unknown][] } {
  const { text } = source;
  if (!/^\s*---/.test(text)) return { markdown: text, fields: [] };
  const frontmatter = splitFrontmatter(text);
  if ("problem" in frontmatter)
    throw refusal(diagnose(source, frontmatter.span, "error", "frontmatter", frontmatter.problem));

  const { from, to } = frontmatter.yaml;
  const reading = readYaml(text.slice(from, to));
  if ("problems" in reading) {
    const locate = (span: Span): Span => ({ from: from + span.from, to: from + span.to });
    throw refusal(
      reading.problems.map(({ span, message }) => diagnose(source, locate(span), "error", "yaml", message)),
    );
  }
  const fields = Object.entries(isMapping(reading.data) ? reading.data : {}).filter(
    ([, value]) => value !== null && value !== "",
  );
  return { markdown: text.slice(frontmatter.bodyFrom), fields };
}
