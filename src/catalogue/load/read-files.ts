/** Which files make up a catalogue, and their text. */
import { isUtf8 } from "node:buffer";
import { type Dirent, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix, relative, resolve, sep } from "node:path";
import { type Diagnostic, diagnose, diagnoseFile, type Level } from "../../base/text/diagnostic.ts";
import { UsageError } from "../../base/text/errors.ts";
import { refuseLargeFile } from "../../base/text/limits.ts";
import type { CatalogueFile } from "../model/model.ts";
import { checkPublishable, leavesRepository, MISSING } from "../model/publishable.ts";
import { CONFIG_FILE } from "./parse-config.ts";

export interface CatalogueFiles {
  /** The folder, as an absolute path. */
  dir: string;
  files: CatalogueFile[];
  /** One for each file that looks like part of the catalogue, and can't be read as it is. */
  refusals: Diagnostic[];
}

/** Also the near misses, which are named so that nobody believes them read. */
const CANDIDATE = /\.(?:md|markdown)$|^catalogue\.ya?ml$/i;
const YAML = /\.ya?ml$/i;

/** Whether a path in the catalogue holds a record: markdown, but no README and nothing hidden. */
export function isRecordPath(path: string): boolean {
  return /\.md$/i.test(path) && !/(?:^|\/)(?:readme\.md$|\.|node_modules\/)/i.test(path);
}

/** Whether the loader reads the file at this path. */
export function isLoadedPath(path: string): boolean {
  return isRecordPath(path) || path === CONFIG_FILE || isReadme(path);
}

export const isReadme = (path: string): boolean => path.toLowerCase() === "readme.md";

export function catalogueFile(dir: string, path: string, text: string): CatalogueFile {
  return { path, text, file: relative(process.cwd(), join(dir, path)).split(sep).join("/") };
}

/** The files with new texts at some paths. A change with no text deletes its file. */
export function withTexts(
  { dir, files }: Pick<CatalogueFiles, "dir" | "files">,
  changes: readonly { path: string; text?: string }[],
): CatalogueFile[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const { path, text } of changes) {
    if (text === undefined) byPath.delete(path);
    else byPath.set(path, catalogueFile(dir, path, text));
  }
  return [...byPath.values()];
}

export function requireFolder(folder: string): void {
  if (isFolder(resolve(folder))) return;
  throw new UsageError(
    (spell) =>
      `There is no catalogue at ${folder}. Name its folder with ${spell("dir")}, or start one with \`findings init\`.`,
  );
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function readCatalogueFiles(folder: string, read = readText): CatalogueFiles {
  requireFolder(folder);
  const dir = resolve(folder);
  if (leavesRepository(dir))
    throw new UsageError(
      `${folder} is a symbolic link that leads out of the repository. Name the real folder instead.`,
    );
  const files: CatalogueFile[] = [];
  const refusals: Diagnostic[] = [];
  for (const { path, target, file, dirent } of entriesBelow(dir).sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const isLink = dirent.isSymbolicLink();
    if (!(CANDIDATE.test(path) ? dirent.isFile() || isLink : isLink && isFolder(target))) continue;
    const refusal = isLink ? whyNotFollowed(dir, path) : whyMisnamed(path);
    const reading = refusal ? undefined : unlessGone(() => read(target, file));
    if (refusal) refusals.push(diagnoseFile(file, refusal.level, "schema", refusal.message));
    if (reading?.problem) refusals.push(reading.problem);
    if (reading?.text !== undefined) files.push({ path, file, text: reading.text });
  }
  return { dir, files, refusals };
}

export function countFiles(folder: string): number {
  return isFolder(folder) ? entriesBelow(resolve(folder)).length : 0;
}

interface Entry extends Omit<CatalogueFile, "text"> {
  target: string;
  dirent: Dirent;
}

/** All but what is hidden or installed. A server does this for every answer, so paths are worked out once a folder. */
function entriesBelow(dir: string, below = ""): Entry[] {
  const folder = join(dir, below, sep);
  const { file } = catalogueFile(dir, below, "");
  const dirents = unlessGone(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return dirents.flatMap((dirent) => {
    const { name } = dirent;
    if (name.startsWith(".") || name === "node_modules") return [];
    if (dirent.isDirectory()) return entriesBelow(dir, `${below}${name}/`);
    return { path: below + name, target: folder + name, file: file ? `${file}/${name}` : name, dirent };
  });
}

/** A reader takes no lock, so a writer or git may remove a file or a folder after it was listed. */
function unlessGone<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

type Refusal = { level: Level; message: string };

/** Only catalogue.yaml may be a symbolic link, so that two catalogues can share their settings. */
function whyNotFollowed(dir: string, path: string): Refusal | undefined {
  const warning = (message: string): Refusal => ({ level: "warning", message });
  if (path !== CONFIG_FILE)
    return warning("This is a symbolic link, and what lies behind it is not read. Replace it with the real thing.");
  const { file = "", refusal = MISSING } = checkPublishable(dir, path, YAML);
  if (YAML.test(file)) return undefined;
  if (refusal === MISSING)
    return warning("This symbolic link leads to no .yaml file, so the default settings hold. Correct it.");
  return { level: "error", message: `The file behind this symbolic link ${refusal}. Copy it here instead.` };
}

function whyMisnamed(path: string): Refusal | undefined {
  if (/\.md$/i.test(path) || path === CONFIG_FILE) return undefined;
  const name = YAML.test(path) ? CONFIG_FILE : `${posix.parse(path).name}.md`;
  return { level: "error", message: `This file is not read. Rename it to ${name}.` };
}

/** A file that isn't UTF-8 still gives its text, so that its id stays taken and naming it is no second error. */
export function readText(target: string, file: string): { text?: string; problem?: Diagnostic } {
  const [tooLarge] = refuseLargeFile(file, statSync(target).size);
  if (tooLarge) return { problem: tooLarge };
  const text = readFileSync(target, "utf8");
  const from = text.indexOf("\uFFFD");
  if (from < 0 || isUtf8(readFileSync(target))) return { text };
  const message = "This file is not UTF-8, so some characters can't be read. Save it with the encoding UTF-8.";
  return { text, problem: diagnose({ file, text }, { from, to: from + 1 }, "error", "encoding", message) };
}
