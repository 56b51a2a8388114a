/** The one parser of citations: `path:lines`, as people type it in evidence. It runs in linear time. */
import type { Span } from "../../base/text/diagnostic.ts";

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

const LINK = /\b[a-z][a-z\d+]{1,20}:\/\/[^\s)]+/;
const PATH_PIECES = [
  /[\p{L}\p{M}\p{N}_@$./-]/u,
  // `C++/`, `+page.svelte`
  /(?<=[\w/])\+(?=[\w+./])|(?<=\w\+)\+/,
  // `C#/`, but no `a.md#usage` or `a.ts#L4`
  /(?<=\w)#(?!L?\d)(?=[\w.-]{0,40}[/\\]|\.\w)/,
  // `R&D/`, `~old/` or `a%20b.ts`, below a folder
  /(?=[#&%~])(?<=[/\\][\w%-]{0,40})(?!#L?\d)[#&%~](?=[\w%-]{1,40}(?:[/\\]|\.[A-Za-z]))/,
  // `year=2024/`, `what's-new.md` or `wow!.ts`, below a folder
  /(?=[='!])(?<=[/\\][\w-]{1,40})[='!](?=[\w='!-]{0,40}(?:(?<=\w)[/\\]|\.[A-Za-z]))/,
  // A template's `{id}` or `{{project.name}}`, but no shell's `{a,b}`
  /(?=\{)(?<=[/\\][\w.-]{0,40})(?:\{[\w.-]+\}|\{\{[\w.-]+\}\})/,
  // Windows' separator
  /\\(?=[\p{L}\p{N}_.@$\\])/u,
  // A route's `[id]`, `[[...slug]]`, `(group)` or `(.)`
  /(?<=[/\\])(?:\[[\w.=-]+\]|\[\[[\w.=-]+\]\]|\([\w-]+\)(?=[/\\])|\(\.{1,3}\))/,
];
const WORD = String.raw`(?:[A-Za-z]:(?=[/\\]))?(?:${PATH_PIECES.map(({ source }) => source).join("|")})+`;
/** `cat src/a.ts:4` is a command, so in a first folder a space must lie between capitalised words. */
const FIRST_FOLDER = /(?:[\w.-]+|\p{Lu}[\p{Ll}\d]+(?: \p{Lu}[\p{L}\d]*){1,4})\//u;
/** A path that fills a pair of backticks and has lines may hold any character, until a file's name ends in a list. */
const QUOTED_PATH = String.raw`(?<=\x60)${FIRST_FOLDER.source}(?:(?!\.\w{1,9}[ ,;])[^\x60:\n]){1,200}\.\w+(?=:\d+(?:-\d+)?\x60)`;
const BEFORE_BARE_LINES = /(?<![\w:"'\]}])(?=:L?\d)/;
const TOKEN = new RegExp(`${LINK.source}|(?<word>${QUOTED_PATH}|${WORD})|[()[\\]]|${BEFORE_BARE_LINES.source}`, "gu");
/** `84`, `84-104`, `84+`, or `84:5` with a column. No date, version or percentage. */
const NUMBERS = String.raw`(?<start>[1-9]\d{0,8})(?:(?:[-–]|\.\.)L?(?<end>\d{1,9})|:\d+)?(?![\w%]|[-./]\d)\+?`;
/** `:84`, `#L84`, ` ~84`, ` L84`, `, line 84` or ` (line 84)`. */
const LINES_AFTER_PATH = new RegExp(
  String.raw`\`?(?::~?L?|#L| ~| L(?=\d+[-–]|\d{2})|,? lines? |(?<open> \((?:~|L|lines? )))${NUMBERS}`,
  "dy",
);
const BARE_LINES = new RegExp(`:L?${NUMBERS}`, "dy");
const LISTED_LINES = new RegExp(`, ?~?L?${NUMBERS}`, "dy");
/** After a comma, one number is a line only if no noun follows it: `a.ts:12, 3 times` cites one line. */
const ENDS_A_NUMBER = /^(?:$|[,;.:)\]`]| ?[(—–→+/-]| (?:and|or|then)\b)/;
/** `ai@6.0.91 ` or `ai 6.0.49 `, before a path in that package. */
const PACKAGE_BEFORE = /(?:[\w/-]@\d[\w.-]*|[a-z] v?\d+\.\d+\.\d+) `?$/;

const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|astro|vue|svelte|py|pyi|rb|go|rs|java|kts?|scala|swift|c|h|cc|cpp|cxx|hpp|[ch]\+\+|cs|php|exs?|erl|lua|dart|sh|ps1|sql|proto|graphql|tf|html|s?css|mdx?|rst|txt|jsonc?|ya?ml|toml|xml|ini|cfg|conf|gradle|lock|cls)$/i;
/** Endings of hosts that no usual kind of file has. */
const HOST =
  /\.(?:com|org|net|edu|gov|io|dev|app|co|id|ai|me|us|uk|eu|de|fr|nl|ch|jp|cn|ca|au|xyz|info|cloud|lan|svc|local|internal|test|example|\d+\.\d+\.\d+)$/i;
/** Those of common databases, brokers and web servers. */
const USUAL_PORT = /^:(?:3306|5432|5672|6379|8080|8443|9092|9200|11211|27017)$/;
/** What a package ships, as opposed to what its authors write. */
const BUILT_FILE = /^(?:dist|build|esm|cjs)\/|\.d\.[cm]?ts$/;
const NAMED_FILE = /(?:^|\/)(?:[A-Z][a-z]+file|LICENSE|CODEOWNERS|\.[a-z]{3,}|\.env\.\w+)$/;

/** Each pair of brackets is a scope, so that `a.ts:1 (as b.ts:2), :3` goes on with a.ts. */
interface Scope {
  file?: CitedFile;
  /** Whether `, 338` would go on with the file's lines. */
  inList?: boolean;
}

interface Scan extends CiteContext {
  text: string;
  position: number;
  scope: Scope;
  citations: Citation[];
  /** Full paths in this text, by their last segment. */
  named: Map<string, CitedFile>;
  /** Whether the text has named a package so far, whose built files may follow. */
  hasPackage?: boolean;
}

export function findCitations(text: string, { path, earlier, ports }: CiteContext = {}): Citation[] {
  const file = path === undefined ? undefined : { path, external: isOutside(path) };
  const scan: Scan = { text, earlier, ports, position: 0, scope: { file }, citations: [], named: new Map() };
  const outerScopes: Scope[] = [];

  while (scan.position < text.length) {
    if (readListedLines(scan)) continue;
    const start = scan.position;
    const token = matchAt(TOKEN, text, start);
    if (!token) break;
    scan.position = token.index + Math.max(1, token[0].length);

    if (token[0] === "(" || token[0] === "[") {
      scan.scope.inList &&= /^[\s,`]*$/.test(text.slice(start, token.index));
      outerScopes.push(scan.scope);
      scan.scope = { file: scan.scope.file };
    } else if (token[0] === ")" || token[0] === "]") scan.scope = outerScopes.pop() ?? scan.scope;
    else if (token[0] === "") readBareLines(scan, token.index);
    else readWord(scan, token.index, withoutFullStop(token.groups?.word ?? ""));
  }
  return scan.citations;
}

function readListedLines(scan: Scan): boolean {
  const { text, scope, position } = scan;
  const lines = scope.inList && matchAt(LISTED_LINES, text, position);
  if (!lines || !scope.file) return false;
  const end = position + lines[0].length;
  const isSpaced = text[position + 1] === " ";
  if (isSpaced && !lines.groups?.end && !ENDS_A_NUMBER.test(text.slice(end, end + 6))) return false;
  addLines(scan, scope.file, position + (isSpaced ? 2 : 1), lines);
  return true;
}

function readBareLines(scan: Scan, from: number): void {
  const { text, ports } = scan;
  const isPort = ports && /[\p{L}\d] $/u.test(text.slice(Math.max(0, from - 2), from)) && !text.endsWith("and ", from);
  // In `runTool (a.ts:10) stages it (:40)`, the only file so far was named inside brackets.
  const file = scan.scope.file ?? scan.citations.at(-1);
  const lines = matchAt(BARE_LINES, text, from);
  if (lines && file && !isPort) addLines(scan, file, from, lines);
}

function readWord(scan: Scan, from: number, typed: string): void {
  const word = typed.replace(/\\+/g, "/");
  scan.scope.inList = false;
  scan.hasPackage ||= /^@[\w-]+\//.test(word);
  if (!word.includes(".") && !word.includes("/") && !NAMED_FILE.test(word)) return;
  const pathSpan = { from, to: from + typed.length };
  const lines = matchAt(LINES_AFTER_PATH, scan.text, pathSpan.to);
  if (!isPath(word, lines?.[0])) return;

  const path = word.replace(/^\.\//, "");
  const followsPackage = PACKAGE_BEFORE.test(scan.text.slice(Math.max(0, from - 60), from));
  scan.hasPackage ||= followsPackage;
  const external = isOutside(path) || followsPackage || (scan.hasPackage && BUILT_FILE.test(path));
  const file = (!external && fullPathOf(path, scan)) || { path, external };
  if (file.path.includes("/")) scan.named.set(lastSegment(file.path), file);
  scan.scope.file = file;
  if (lines) addLines(scan, file, from, lines, pathSpan);
  else if (file.path.includes("/") || from <= 1) scan.citations.push({ ...file, span: pathSpan, pathSpan });
}

function addLines(scan: Scan, file: CitedFile, from: number, lines: RegExpExecArray, pathSpan?: Span): void {
  const { start, end = start, open } = lines.groups ?? {};
  const spans = lines.indices?.groups ?? {};
  const linesSpan = { from: spans.start?.[0] ?? 0, to: (spans.end ?? spans.start)?.[1] ?? 0 };
  scan.position = lines.index + lines[0].length;
  if (open && scan.text[scan.position] === ")") scan.position++;
  const { path, external } = file;
  const span = { from, to: scan.position };
  scan.citations.push({ path, external, start: Number(start), end: Number(end), span, pathSpan, linesSpan });
  scan.scope = { file, inList: true };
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
  if (word.startsWith("/")) return false;
  if (NAMED_FILE.test(word)) return true;
  if (isAddress(word, lines)) return false;
  return hasFolder ? /\p{L}/u.test(lastSegment(word)) : /\w\.[a-z]{1,3}$/i.test(word);
}

/** A host and its port, or an image and its tag. `etc/rc.local:3` and `a.spec.zig:12` are files. */
function isAddress(word: string, lines: string): boolean {
  const [first = "", ...rest] = word.split("/");
  const isLikeAPort = /^:(?:80|443|\d{4,5})$/.test(lines);
  if (rest.length === 0)
    return HOST.test(word) || USUAL_PORT.test(lines) || (isLikeAPort && word.split(".").length > 2);
  return lastSegment(word).includes(".") ? isLikeAPort && HOST.test(word) : HOST.test(first);
}

function isOutside(path: string): boolean {
  return /^(?:\/|@|\.\.\/|[A-Za-z]:\/)|(?:^|\/)(?:node_modules|\.\.)\//.test(path);
}

function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A short name means the path last given for it in the same item, or the only one in the items before. */
function fullPathOf(typed: string, { named, earlier }: Scan): CitedFile | undefined {
  if (typed.includes("/")) return undefined;
  const before = [...(earlier?.get(typed)?.values() ?? [])];
  return named.get(typed) ?? (before.length === 1 ? before[0] : undefined);
}
