/** The one parser of citations: `path:lines`, as people type it in evidence. It runs in linear time. */
import type { Span } from "../../text/diagnostic.ts";

export interface Citation {
  /** As cited, or for a short name or a bare `:901`, the full path that it goes on with. */
  path: string;
  /** Absent for a whole file or folder. `end` equals `start` for one line. */
  start?: number;
  end?: number;
  /** It lies in a dependency or outside any repository. */
  external: boolean;
  /** All that is typed for it. */
  span: Span;
  /** Where its path is typed. Absent for `:901` and `, 338-340`. */
  pathSpan?: Span;
  /** Where its numbers are typed, without a leading `:`, `#L` or `~` or a trailing `+`. */
  linesSpan?: Span;
}

type CitedFile = Pick<Citation, "path" | "external">;

export interface CiteContext {
  /** The file that a bare line goes on with until the text names one. */
  path?: string;
  /** Citations in the record's earlier items, which give short names their full path. */
  earlier?: ShortNames;
  /** The text tells of a running system, where `on :5433` is a port. */
  ports?: boolean;
}

/** Full paths by their last segment. */
export type ShortNames = Map<string, Map<string, CitedFile>>;

const TOKEN =
  /(?<url>\b[a-z]{2,10}:\/\/[^\s)]+)|(?<word>(?:[\p{L}\p{N}_@$./-]|(?<=[\w/])\+(?=[\w+./])|(?<=\/)(?:\[[\w.]+\]|\(\w+\)(?=\/)))+)|(?<bare>(?<![\w:"'\]}])(?=:L?\d))|[()[\]]/gu;
const NUMBERS = String.raw`(?<start>[1-9]\d{0,8})(?:(?:[-–]|\.\.)L?(?<end>\d{1,9})|:\d+)?(?![\w%]|[-./]\d)\+?`;
const LINES_AFTER_PATH = new RegExp(
  String.raw`\`?(?::~?L?|#L| ~| L(?=\d+[-–]|\d{2})|,? lines? |(?<open> \((?:~|L|lines? )))${NUMBERS}`,
  "dy",
);
const BARE_LINES = new RegExp(`:L?${NUMBERS}`, "dy");
const LISTED_LINES = new RegExp(`,[ ]?(?<text>~?L?${NUMBERS})`, "dy");
/** After a comma, one number is a line only if no noun follows it: `a.ts:12, 3 times` cites one line. */
const ENDS_A_NUMBER = /^(?:$|[,;.:)\]`]| ?[(—–→+/-]| (?:and|or|then)\b)/;
/** `ai@6.0.91 ` or `ai 6.0.49 `, before a path in that package. */
const PACKAGE_BEFORE = /(?:[\w/-]@\d[\w.-]*|[a-z] v?\d+\.\d+\.\d+) `?$/;

const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|astro|vue|svelte|py|pyi|rb|go|rs|java|kts?|scala|swift|c|h|cc|cpp|hpp|cs|php|exs?|erl|lua|dart|sh|ps1|sql|proto|graphql|tf|html|s?css|mdx?|rst|txt|jsonc?|ya?ml|toml|xml|ini|cfg|conf|gradle|lock|cls)$/i;
const NAMED_FILE = /(?:^|\/)(?:[A-Z][a-z]+file|LICENSE|CODEOWNERS|\.[a-z]{3,}|\.env\.\w+)$/;

export function findCitations(text: string, context: CiteContext = {}): Citation[] {
  const citations: Citation[] = [];
  const namedHere = new Map<string, CitedFile>();
  /** The file in force at each bracket depth, and whether a comma there would go on with its lines. */
  const levels: { file?: CitedFile; listing?: boolean }[] = [
    { file: context.path === undefined ? undefined : { path: context.path, external: isOutside(context.path) } },
  ];
  let position = 0;

  const cite = (file: CitedFile, from: number, lines: RegExpExecArray, pathSpan?: Span): void => {
    const { start, end = start, open } = lines.groups ?? {};
    const spans = lines.indices?.groups ?? {};
    const linesSpan = { from: spans.start?.[0] ?? 0, to: (spans.end ?? spans.start)?.[1] ?? 0 };
    position = lines.index + lines[0].length;
    if (open && text[position] === ")") position++;
    citations.push({
      path: file.path,
      external: file.external,
      start: Number(start),
      end: Number(end),
      span: { from, to: position },
      pathSpan,
      linesSpan,
    });
    levels[levels.length - 1] = { file, listing: true };
  };

  while (position < text.length) {
    const level = levels.at(-1) ?? {};
    const listed = level.listing ? matchAt(LISTED_LINES, text, position) : null;
    if (listed && level.file && isLineList(listed, text)) {
      cite(level.file, listed.indices?.groups?.text?.[0] ?? position, listed);
      continue;
    }

    const token = matchAt(TOKEN, text, position);
    if (!token) break;
    const from = token.index;
    const follows = level.listing && /^[\s,`]*$/.test(text.slice(position, from));
    position = from + Math.max(1, token[0].length);

    if (token[0] === "(" || token[0] === "[") {
      level.listing = follows;
      levels.push({ file: level.file });
    } else if (token[0] === ")" || token[0] === "]") {
      if (levels.length > 1) levels.pop();
    } else if (token.groups?.bare !== undefined) {
      const lines = matchAt(BARE_LINES, text, from);
      const isPort =
        context.ports && /[\p{L}\d] $/u.test(text.slice(Math.max(0, from - 2), from)) && !text.endsWith("and ", from);
      // In `runTool (a.ts:10) stages it (:40)`, the only file so far was named inside brackets.
      const file = level.file ?? citations.at(-1);
      if (lines && file && !isPort) cite(file, from, lines);
    } else {
      level.listing = false;
      const word = withoutFullStop(token.groups?.word ?? "");
      if (!word.includes(".") && !word.includes("/") && !NAMED_FILE.test(word)) continue;
      const pathSpan = { from, to: from + word.length };
      const lines = matchAt(LINES_AFTER_PATH, text, pathSpan.to);
      if (!isPath(word, lines?.[0])) continue;

      const typed = word.replace(/^\.\//, "");
      const external = isOutside(typed) || PACKAGE_BEFORE.test(text.slice(Math.max(0, from - 60), from));
      const known = external ? undefined : fullPathOf(typed, namedHere, context.earlier);
      const file = known ?? { path: typed, external };
      if (file.path.includes("/")) namedHere.set(lastSegment(file.path), file);

      if (lines) cite(file, from, lines, pathSpan);
      else {
        level.file = file;
        if (file.path.includes("/") || from <= 1) citations.push({ ...file, span: pathSpan, pathSpan });
      }
    }
  }
  return citations;
}

/** Adds an item's citations to what later items may call by a short name. */
export function rememberPaths(names: ShortNames, citations: readonly Citation[]): void {
  for (const { path, external } of citations) {
    if (!path.includes("/")) continue;
    const files = names.get(lastSegment(path)) ?? new Map<string, CitedFile>();
    // Two are enough to know that the name is ambiguous.
    if (files.size < 2) names.set(lastSegment(path), files.set(path, { path, external }));
  }
}

/** `a.ts:10-20`, `a.ts:10` or `a.ts`. */
export function formatCitation({ path, start, end }: Pick<Citation, "path" | "start" | "end">): string {
  if (start === undefined) return path;
  return end === undefined || end === start ? `${path}:${start}` : `${path}:${start}-${end}`;
}

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

function isLineList(listed: RegExpExecArray, text: string): boolean {
  const after = listed.index + listed[0].length;
  return listed.groups?.end !== undefined || listed[0][1] !== " " || ENDS_A_NUMBER.test(text.slice(after, after + 6));
}

function withoutFullStop(word: string): string {
  let length = word.length;
  while (word[length - 1] === ".") length--;
  return word.slice(0, length);
}

/** Prose is full of `a/b` and `a.b`, so the less a word looks like a file, the more it needs a line number. */
function isPath(word: string, lines: string | undefined): boolean {
  const hasFolder = word.includes("/");
  if (word.endsWith("/")) return /^[\p{L}_.@]/u.test(word) && /[\p{L}\d]\/$/u.test(word);
  if (SOURCE_FILE.test(word)) return hasFolder || lines !== undefined || !/^(?:\.|[A-Z]\w*\.js$)/.test(word);
  if (lines === undefined || !/^`?[:#]/.test(lines)) return hasFolder && NAMED_FILE.test(word) && !word.includes("/.");
  if (hasFolder) return /[\p{L}]/u.test(lastSegment(word)) && !word.startsWith("/");
  return NAMED_FILE.test(word) || /\w\.(?!(?:com|org|net|io|dev|app|co|id)$)[a-z]{1,3}$/i.test(word);
}

function isOutside(path: string): boolean {
  return /^(?:\/|@|\.\.\/)|(?:^|\/)(?:node_modules|\.\.)\//.test(path);
}

function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A short name means the path last given for it in the same item, or the only one in the items before. */
function fullPathOf(typed: string, namedHere: Map<string, CitedFile>, earlier?: ShortNames): CitedFile | undefined {
  if (typed.includes("/")) return undefined;
  const before = [...(earlier?.get(typed)?.values() ?? [])];
  return namedHere.get(typed) ?? (before.length === 1 ? before[0] : undefined);
}
