import { bodyFromPlain } from "./text.ts";

const VERBATIM = /(\{(?:code|noformat)(?::[^{}\n]{0,100})?\})/;

/** Jira's code blocks and headings as markdown. The rest of its markup reads well enough as typed. */
export function bodyFromJira(wiki: string): string {
  const pieces = wiki.split(VERBATIM);
  const blocks: string[] = [];
  // Prose, an opening tag, code, a closing tag, and so on.
  for (let at = 0; at < pieces.length; at += 4) {
    const [prose = "", tag = "", code] = pieces.slice(at, at + 3);
    blocks.push(bodyFromPlain(prose.trim().replace(/^h[1-6]\. .*/gm, "\n$&\n")).replace(/^h[1-6]\. /gm, "## "));
    if (code === undefined) continue;
    const longest = (code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
    const fence = "`".repeat(longest + 1);
    blocks.push(`${fence}${/:(\w+)\}/.exec(tag)?.[1] ?? ""}\n${code.replace(/^\n/, "").trimEnd()}\n${fence}`);
  }
  return blocks
    .map((block) => block.trim())
    .filter(Boolean)
    .join("\n\n");
}
