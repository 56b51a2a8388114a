/** A fence, after any marks of the quotes and list item that hold it. */
const FENCE = /^((?:[ \t]{0,12}(?:>|[-+*] |\d{1,9}[.)] )){0,9}[ \t]*)(`{3,}(?=[^`]*$)|~{3,})/;

/** The markdown with spaces in place of its fenced code, so that every offset holds. For checks that precede the parser. */
export function withoutFencedCode(markdown: string): string {
  let open: { fence: string; margin: string } | undefined;
  const lines = markdown.split("\n").map((line) => {
    const [, prefix = "", fence] = FENCE.exec(line) ?? [];
    // A block also ends with the quote or list item that holds it.
    if (open && line.trim() && !line.padEnd(open.margin.length).startsWith(open.margin)) open = undefined;
    if (!open) {
      if (fence) open = { fence, margin: prefix.replace(/[^>\s]/g, " ") };
      return line;
    }
    if (fence?.startsWith(open.fence) && line.trim() === (prefix + fence).trim()) open = undefined;
    return " ".repeat(line.length);
  });
  return lines.join("\n");
}

const OPENS_AN_ITEM = /^ {0,3}(?:(?:[-+*]|\d{1,9}[.)])(?:\s|$)|\[\^)/;

/** The same for code that is marked by its indentation. In a list or a footnote that may be nesting, and so it stays. */
export function withoutIndentedCode(markdown: string): string {
  let [mayStart, isInItem] = [true, false];
  const lines = markdown.split("\n").map((line) => {
    if (mayStart && !isInItem && /^(?: {4}| {0,3}\t)/.test(line)) return " ".repeat(line.length);
    isInItem = OPENS_AN_ITEM.test(line) || (isInItem && !(mayStart && /^\S/.test(line)));
    mayStart = /^[ \t]*\r?$/.test(line);
    return line;
  });
  return lines.join("\n");
}
