/** A team's own CSS as one stylesheet, with the fonts and images that it names. The bundler reads no file itself. */
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix, relative, resolve } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { bundleAsync, type Image, transform, type Url } from "lightningcss";
import { UsageError } from "../../base/text/errors.ts";
import { hashedAsset, type SiteFile } from "./site-file.ts";

/** An address that means the same wherever the stylesheet lies: another host, the top of this one, or a fragment. */
const ABSOLUTE = /^(?:[a-z][a-z0-9+.-]+:|[/#]|$)/i;

/** Reads a file that may be published, or throws an error that starts with `place`. */
export type ReadAsset = (place: string, file: string) => Buffer;

/** The stylesheet comes first. `stylesheets` are absolute paths, or packages as `root` sees them. */
export async function bundleTeamStyle(stylesheets: string[], root: string, read: ReadAsset): Promise<SiteFile[]> {
  const entry = join(root, "customCss");
  const named = new Map<string, SiteFile[1]>();

  const publishUrl = (url: string, from: string): string => {
    const [, path = "", fragment = ""] = /^([^?#]*)[^#]*(.*)$/s.exec(url) ?? [];
    const file = ABSOLUTE.test(url) ? undefined : findFile(unescapeUrl(path), from);
    if (!file || !existsSync(file)) return url;
    const [address, bytes] = hashedAsset(file, read(relative(".", from), file));
    named.set(address, bytes);
    return posix.basename(address) + fragment;
  };
  const load = (file: string): string => {
    if (file === entry) return stylesheets.map((path) => `@import ${JSON.stringify(path)};`).join("\n");
    try {
      return rewriteUrls(file, read("The custom CSS", file), (url) => publishUrl(url, file));
    } catch (error) {
      // Now, since the bundler would put the place of the `@import` on it.
      return explain(error as Error);
    }
  };
  const resolveImport = (path: string, from: string): string | { external: string } =>
    from !== entry && ABSOLUTE.test(path) ? { external: path } : findFile(path, from);

  const resolver = { read: load, resolve: resolveImport };
  const { code } = await bundleAsync({ filename: entry, minify: true, resolver }).catch(explain);
  return [hashedAsset("custom.css", code), ...[...named].sort(([a], [b]) => (a < b ? -1 : 1))];
}

function rewriteUrls(filename: string, code: Buffer, rewrite: (url: string) => string): string {
  const visitUrl = (found: Url): Url => ({ ...found, url: rewrite(found.url) });
  // The visitor of addresses doesn't look into `image-set()`.
  const visitImage = (image: Image): Image | undefined => {
    if (image.type !== "image-set") return undefined;
    for (const { image: option } of image.value.options)
      if (option.type === "url") option.value = visitUrl(option.value);
    return image;
  };
  return transform({ filename, code, visitor: { Url: visitUrl, Image: visitImage } }).code.toString();
}

/** Beside the stylesheet that names it, or else in a package. */
function findFile(path: string, from: string): string {
  const beside = resolve(dirname(from), path);
  try {
    return existsSync(beside) ? beside : createRequire(from).resolve(path);
  } catch {
    return beside;
  }
}

function explain(error: Error & { fileName?: string; loc?: { line: number; column: number } }): never {
  if (error instanceof UsageError) throw error;
  const place =
    error.fileName && error.loc && `${relative(".", error.fileName)}:${error.loc.line}:${error.loc.column}: `;
  throw new UsageError(`The custom CSS can't be read. ${place ?? ""}${error.message}`);
}
