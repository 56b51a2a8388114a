/** The files that `import` was pointed at, as text. */
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import fastGlob from "fast-glob";
import { diagnose, type Source } from "../../base/text/diagnostic.ts";
import { UsageError } from "../../base/text/errors.ts";
import { LIMITS, refuseLargeFile } from "../../base/text/limits.ts";
import { type Note, refusal, skipped } from "./draft.ts";

const READABLE = /\.(?:md|markdown|txt|csv|tsv|xlsx|sarif|json)$/i;
const NO_RECORD = /(?:^|\/)(?:readme|index|_index|toc|summary|(?:[\w-]*[-_])?template(?:-bare|-minimal)*)\.\w+$/i;
/** 0007-use-a-template.md and 0007-use-queues/README.md are decisions, and 0000-template.md is not. */
const NUMBERED = /(?:^|\/)(?:[^\d/]*0*[1-9][^/]*|(?:adr-?)?\d+-[a-z][^/]*\/(?:readme|_?index)\.md)$/i;
const PLACEHOLDER = /(?:^|\/)(?:adr-)?(?:N{3,4}|X{3,4}|YYYY-?MM-?DD)[-.][^/]*$/i;
export const WORKBOOK = /\.xlsx$/i;
export const IMAGE = /\.(?:png|jpe?g|gif|webp|avif|svg)$/i;

interface Input {
  path: string;
  sources: Source[];
  notes: Note[];
}

export function readInput(path: string, catalogueDir: string): Input {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`There is no file or folder at ${path}.`);
  if (!stats.isDirectory()) return { path, sources: [readSource(path)], notes: [] };

  const input: Input = { path, sources: [], notes: [] };
  // Excel keeps a lock file, `~$NAME`, beside a workbook that is open.
  const names = fastGlob.sync("**", { cwd: path, followSymbolicLinks: false, ignore: ["**/node_modules", "**/~$*"] });
  for (const name of names.sort()) {
    const file = join(path, name).split(sep).join("/");
    if (IMAGE.test(name) || resolve(file).startsWith(catalogueDir + sep)) continue;
    const isScaffold = (NO_RECORD.test(name) && !NUMBERED.test(name)) || PLACEHOLDER.test(name);
    if (isScaffold) input.notes.push(skipped({ file, line: 1 }, "A template or an index."));
    else if (READABLE.test(name)) input.sources.push(readSource(file));
    else input.notes.push(skipped({ file, line: 1 }, "Not markdown, CSV, XLSX, SARIF or JSON."));
  }
  return input;
}

function readSource(file: string): Source {
  const tooLarge = refuseLargeFile(file, statSync(file).size, LIMITS.inputBytes);
  if (tooLarge.length > 0) throw refusal(tooLarge);
  // A workbook is no text. Its format reads the file itself.
  if (WORKBOOK.test(file)) return { file, text: "" };
  const bytes = readFileSync(file);
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  if (!isUtf8(bytes) || bytes.includes(0)) {
    const from = text.search(/[\uFFFD\0]/);
    const message = 'This file is not UTF-8 text. Save it as UTF-8; in a spreadsheet, as "CSV UTF-8".';
    throw refusal(diagnose({ file, text }, { from, to: from + 1 }, "error", "import", message));
  }
  return { file, text };
}
