/** How deep lines lie, in the languages where that decides what they do. */

const BY_NAME =
  /\.(?:py[iwx]?|pxd|ya?ml|l?hs|elm|purs|nims?|fs[ix]?|coffee|sass|styl|pug|haml|slim|gd|mojo|star|bzl|bazel)$|(?:^|\/)(?:BUILD|Snakefile|SConstruct|[Jj]ustfile)$/;
const PYTHON_SCRIPT = /^#!.*\b(?:python|uv)/;
const MAKEFILE = /\.ma?k$|(?:^|\/)(?:GNUm|[Mm])akefile(?:\.\w+)?$/;

/**
 * For each line, the number of blocks around it, so that a file that is indented by another width stays the same.
 * Empty for a file whose indentation is only layout. Blank lines and comments have no depth.
 */
export function nestingDepths(path: string, lines: readonly string[]): (number | undefined)[] {
  if (MAKEFILE.test(path)) return lines.map((line) => (line.trim() ? Number(line.startsWith("\t")) : undefined));
  if (!BY_NAME.test(path) && !PYTHON_SCRIPT.test(lines[0] ?? "")) return [];
  const widths: number[] = [];
  return lines.map((line) => {
    const width = line.replace("\uFEFF", "").search(/\S/);
    if (width < 0 || /^\s*#(?!\w)/.test(line)) return undefined;
    while ((widths.at(-1) ?? -1) >= width) widths.pop();
    return widths.push(width) - 1;
  });
}
