/** What the readers of statuses, severities and headings share. */

/** Decoration around a word: emoji, their modifiers, and `:shortcodes:`. */
const DECORATION = /[\p{Extended_Pictographic}✓✗✘☐]|\uFE0F|\u200D|(?<!\w):[a-z_]+:(?!\w)/gu;

export function undecorated(text: string): string {
  return text
    .replace(DECORATION, " ")
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\s+/g, " ")
    .trim();
}

/** Spaces separate the choices, and `_` stands for a space or a hyphen within one. The result may be a choice in another. */
export function anyOf(choices: string): string {
  return `(?:${choices.trim().split(/\s+/).join("|").replaceAll("_", "[\\s-]?")})`;
}
