/** The one check on a file that would reach the site or a message. A merge request can name, or link to, any path. */
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, extname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** Images, fonts and stylesheets. */
export const MEDIA = /^\.(?:svg|a?png|jpe?g|gif|webp|avif|ico|bmp|cur|woff2?|[ot]tf|eot|css)$/i;

/** A file's real path, or the reason against it, which completes a sentence that starts with its name. */
export type Publishable = { file: string; refusal?: undefined } | { file?: undefined; refusal: string };

export const MISSING = "does not exist";

/**
 * A file passes if its real path lies in the repository. Credentials lie there too, in `.git`, `.env` or a file that
 * CI wrote. So one that is hidden, or outside the catalogue's folder `dir`, must also have an extension of `shared`.
 */
export function checkPublishable(dir: string, path: string, shared = MEDIA): Publishable {
  const named = resolve(dir, path);
  if (!existsSync(named) || !statSync(named).isFile()) return { refusal: MISSING };
  const [folder, file] = [realpathSync.native(dir), realpathSync.native(named)];
  const isVisible = !relative(folder, file).split(sep).some(isHidden);
  if (isInside(folder, file) && isVisible) return { file };

  const top = findTop(folder);
  if (!isInside(top ?? standInForTop(folder), file))
    return { refusal: top ? "lies outside the repository" : "lies outside the working folder, and in no repository" };
  if (shared.test(extname(file))) return { file };
  return { refusal: `is ${isInside(folder, file) ? "hidden" : "outside the catalogue's folder"}, and may be private` };
}

/** A link's path from the catalogue's folder `dir`, if the repository has a file or a folder there. */
export function locateInRepository(dir: string, path: string): string | undefined {
  if (!existsSync(dir)) return undefined;
  const folder = realpathSync.native(dir);
  const top = findTop(folder) ?? standInForTop(folder);
  const named = join(path.startsWith("/") ? top : folder, path);
  return isInside(top, named) && existsSync(named) ? relative(folder, named).replaceAll(sep, "/") : undefined;
}

/** Whether a symbolic link takes the catalogue's folder out of the repository that it seems to lie in. */
export function leavesRepository(dir: string): boolean {
  const top = findTop(dirname(dir));
  return top !== undefined && !isInside(realpathSync.native(top), realpathSync.native(dir));
}

function findTop(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : findTop(dirname(folder));
}

/** A copy without `.git`, as in a container's image, is built from its top. */
function standInForTop(folder: string): string {
  const working = process.cwd();
  return isInside(working, folder) && dirname(working) !== working ? working : folder;
}

function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

function isHidden(name: string): boolean {
  return name.startsWith(".");
}
