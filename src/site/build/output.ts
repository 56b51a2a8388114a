/** The folder that `build` writes. It is replaced whole or not at all, and only if an earlier build made it. */
import { existsSync, readdirSync, readFileSync, realpathSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { UsageError } from "../../base/text/errors.ts";
import type { SiteFile } from "../integration/site-file.ts";

const MARKER = ".findings-site.json";

/** The output folder's real place, once it is clear that replacing it loses nothing. */
export function claimOutput(folder: string, catalogueDir: string): string {
  const out = existsSync(folder) ? realpathSync(folder) : resolve(folder);
  const refuse = (cause: string): never => {
    throw new UsageError((spell) => `${spell("out", folder)} ${cause}. Name a new or an empty folder.`);
  };
  const [inOut, inCatalogue] = [out + sep, realpathSync(catalogueDir) + sep];
  if (inOut.startsWith(inCatalogue)) refuse("lies in the catalogue");
  if (inCatalogue.startsWith(inOut) || (process.cwd() + sep).startsWith(inOut))
    refuse("holds the catalogue or the working folder");
  if (existsSync(out)) {
    if (!statSync(out).isDirectory()) refuse("is a file");
    if (statSync(out).dev !== statSync(dirname(out)).dev)
      throw new UsageError(
        (spell) => `${spell("out", folder)} is a mount point, which can't be replaced. Name a folder inside it.`,
      );
    const names = readdirSync(out);
    if (names.length > 0 && (!names.includes(MARKER) || names.includes(".git")))
      refuse("holds files that `findings build` did not make");
  }
  return out;
}

/**
 * Moves the finished site into place, and the last one beside `staged`, at the path that it returns. Node can't swap
 * two folders in one step, so in between, the last site waits under a name at which `restoreSite` finds it.
 */
export function publish(staged: string, out: string): string {
  const waiting = waitingPlace(out);
  const discard = (name: string): void => moveIfThere(waiting, `${staged}-${name}`);
  // Another build may take or free the place between any two steps.
  for (let attempt = 0; ; attempt++) {
    try {
      if (existsSync(out)) {
        discard(`stale-${attempt}`);
        renameSync(out, waiting);
      }
      renameSync(staged, out);
      break;
    } catch (error) {
      restoreSite(out);
      if (attempt === 4) throw error;
    }
  }
  discard("previous");
  return `${staged}-previous`;
}

/** Puts the last site back, if a build was killed between its two renames. */
export function restoreSite(folder: string): void {
  const out = resolve(folder);
  if (!existsSync(out)) moveIfThere(waitingPlace(out), out);
}

/** Another build may have moved `from`, or filled `to`, a moment ago. */
function moveIfThere(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if (existsSync(from) && !existsSync(to)) throw error;
  }
}

function waitingPlace(out: string): string {
  return join(dirname(out), `.findings-previous-${basename(out)}`);
}

/** Tells that a build made the folder, and for which base path. */
export function markerFile(base: string): SiteFile {
  return [MARKER, () => `${JSON.stringify({ base })}\n`];
}

/** The base path that a site was built for. */
export function builtBase(out: string): string {
  if (!existsSync(join(out, MARKER)))
    throw new UsageError(
      (spell) => `There is no site in ${out}. Run \`findings build\` first, or name its folder with ${spell("out")}.`,
    );
  return JSON.parse(readFileSync(join(out, MARKER), "utf8")).base;
}
