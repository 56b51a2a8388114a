/** The files that `init` writes outside the catalogue's records. A team's own text in them is never lost. */
import { isUtf8 } from "node:buffer";
import { existsSync, lstatSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { CatalogueError } from "../../base/text/errors.ts";
import { replaceFiles } from "../../catalogue/write/replace-files.ts";

export interface FileUpdate {
  path: string;
  /** From the present text, if there is a file, to the new one. Undefined leaves the file as it is. */
  update(text?: string): string | undefined;
  /** What to do by hand in that case. Without it, the file is only listed as kept. */
  cure?: string;
}

export interface Outcome {
  /** Relative to the working folder. */
  file: string;
  action: "created" | "updated" | "kept";
}

export function template(name: string): string {
  return readFileSync(new URL(`templates/${name}`, import.meta.url), "utf8");
}

/** A file that is written once, and is the team's own from then on. */
export function starterFile(path: string, text: string): FileUpdate {
  return { path, update: (old = text) => (old === text ? text : undefined) };
}

/** Paths are from `folder`. A file that already has its text is not worth a mention. */
export function updateFiles(
  folder: string,
  updates: readonly FileUpdate[],
  dryRun?: boolean,
): { outcomes: Outcome[]; advice: string[] } {
  const outcomes: Outcome[] = [];
  const advice: string[] = [];
  const writes = new Map<string, { path: string; text: string; old?: string }>();
  for (const { path, update, cure } of updates) {
    const old = readOwnFile(folder, path);
    const text = old && update(old.text);
    const file = relative(".", join(folder, old?.path ?? path));
    if (!old || text === undefined) {
      const cause = old ? "is not plain JSON" : "is no UTF-8 file of this project";
      if (cure) advice.push(`${path} was left as it is, because it ${cause}. ${cure}`);
      else outcomes.push({ file, action: "kept" });
    } else if (text !== old.text) {
      writes.set(old.path, { path: old.path, text, old: old.text });
      outcomes.push({ file, action: old.text === undefined ? "created" : "updated" });
    }
  }
  const guard = (path: string): void => {
    if (readOwnFile(folder, path)?.text !== writes.get(path)?.old)
      throw new CatalogueError(`${path} has changed since it was read. Run the command again.`);
  };
  if (!dryRun) replaceFiles(folder, [...writes.values()], guard);
  return { outcomes, advice };
}

/** AGENTS.md is often a link to another client's file, which is then the one to add to. A link out of `folder` is not followed. */
function readOwnFile(folder: string, path: string): { path: string; text?: string } | undefined {
  const file = join(folder, path);
  if (!existsSync(`${dirname(file)}/`) || !lstatSync(file, { throwIfNoEntry: false })) return { path };
  if (!existsSync(file)) return undefined;
  const real = relative(realpathSync(folder), realpathSync(file)).split(sep).join("/");
  const bytes = !real.startsWith("../") && lstatSync(join(folder, real)).isFile() && readFileSync(file);
  return bytes && isUtf8(bytes) ? { path: real, text: bytes.toString() } : undefined;
}
