import { parse } from "node:path";
import { digest } from "../../base/cache/cache.ts";

/** A path under the site's base, and a function that makes the bytes. */
export type SiteFile = [path: string, read: () => Uint8Array | string];

/** Named after its content, so that a browser may keep it for ever. */
export function hashedAsset(file: string, bytes: Uint8Array): SiteFile {
  const { name, ext } = parse(file);
  return [`assets/${name.replace(/[^\w-]/g, "_")}-${digest(bytes).slice(0, 8)}${ext.toLowerCase()}`, () => bytes];
}
