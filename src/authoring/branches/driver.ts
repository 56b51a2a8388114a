/** git's merge driver for a catalogue's files, and what registers it. */
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { readBlobs } from "../../base/git/objects.ts";
import { git, tryGit } from "../../base/git/run.ts";
import { mapVersions, markDifferences, type Versions } from "../../base/text/three-way.ts";
import { descendsFrom, isSameRecord, readRecord, sharesEvidence } from "../../catalogue/history/collisions.ts";
import { CONFIG_FILE } from "../../catalogue/load/parse-config.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { mergeFile, readSettings } from "./merge-file.ts";

const DRIVER_SETTING = "merge.findings.driver";

/** The lines of the catalogue's .gitattributes. A clone that doesn't define the driver merges as usual. */
export const ATTRIBUTES = ["*.md", `/${CONFIG_FILE}`, "/.imports/*.json"].map((files) => `${files} merge=findings`);

/** Any answer but ours, as when the package has been removed, leaves the merge to git. */
function driverCommand(): string {
  const quote = (path: string): string => `'${path.replaceAll("'", "'\\''").replaceAll("%", "%%")}'`;
  const bin = quote(fileURLToPath(new URL("../../cli/bin.js", import.meta.url)));
  const run = `test -f ${bin} && PATH="$PATH":${quote(dirname(process.execPath))} node ${bin} merge-driver -- %O %A %B %P`;
  const byGit = "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B";
  return `case "$(${run})" in merged) ;; conflict) exit 1 ;; *) ${byGit} ;; esac`;
}

/** False if this clone has it already. */
export function registerDriver(top: string, dryRun?: boolean): boolean {
  if (tryGit(top, ["config", "--get", DRIVER_SETTING]) === driverCommand()) return false;
  if (!dryRun) git(top, ["config", "--local", DRIVER_SETTING, driverCommand()]);
  return true;
}

/** git runs it at the top of the repository, and takes the result from our file. `path` is the one that it will have. */
export function runDriver(files: Versions<string>, path: string): "merged" | "conflict" | "declined" {
  const bytes = mapVersions(files, (file) => readFileSync(file));
  if (!Object.values(bytes).every((each) => isUtf8(each))) return "declined";
  const texts = mapVersions(bytes, String);
  let dir = posix.dirname(path);
  while (dir !== "." && !existsSync(join(dir, ".gitattributes"))) dir = posix.dirname(dir);
  const own = posix.relative(dir, path);

  // A driver can't add a file, so separating two records is left to `resolve`.
  if (holdsTwoRecords(mapVersions(texts, readRecord), dir)) {
    writeFileSync(files.ours, markDifferences(texts.ours, texts.theirs));
    return "conflict";
  }
  const { text, conflicts } = mergeFile(readSettings(dir, { top: ".", prefix: `${dir}/` }), own, texts);
  writeFileSync(files.ours, text);
  return conflicts.length > 0 ? "conflict" : "merged";
}

function holdsTwoRecords({ base, ours, theirs }: Versions<CatalogueRecord | undefined>, dir: string): boolean {
  if (!ours || !theirs) return false;
  if (!base) return !isSameRecord(ours, theirs);
  // git takes a deleted record and a new one for a renamed file, if they look alike.
  if (!descendsFrom(ours, base) || !descendsFrom(theirs, base)) return true;
  const isReplaced = [ours, theirs].some(
    (side) => side.title !== base.title && !(side.body === base.body && sharesEvidence(side, base)),
  );
  return isReplaced && hasMoved(base, dir);
}

/** Whether a side has this record under another id. `git merge` names the commit that comes in, in the environment. */
function hasMoved(record: CatalogueRecord, dir: string): boolean {
  const incoming = Object.keys(process.env).flatMap((name) => /^GITHEAD_(\w+)$/.exec(name)?.[1] ?? []);
  // A quote or a line break may be typed in another way than it reads.
  const [word = ""] = record.title.split(/[\s"'\\]/).sort((a, b) => b.length - a.length);
  const found = tryGit(".", ["grep", "-l", "-F", "-e", word, "HEAD", ...incoming, "--", dir])?.split("\n") ?? [];
  const records = [...readBlobs(".", found).values()].flatMap((text) => readRecord(text) ?? []);
  return records.some((other) => other.id !== record.id && isSameRecord(other, record));
}
