import { existsSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import type { Config } from "../../../schema/config.ts";
import type { Catalogue } from "./model.ts";

/** The file behind a path that a body links to. Only visible files that really lie in the catalogue are published. */
export function findAttachment({ dir }: Pick<Catalogue, "dir">, path: string): string | undefined {
  if (/(?:^|\/)\./.test(path) || !existsSync(join(dir, path))) return undefined;
  const file = realpathSync(join(dir, path));
  return file.startsWith(realpathSync(dir) + sep) && statSync(file).isFile() ? file : undefined;
}

/** The logo and the stylesheets, each with the place in catalogue.yaml that names it. */
export function themeFiles({ logo, customCss }: Config): { field: (string | number)[]; path: string }[] {
  const stylesheets = customCss.map((path, index) => ({ field: ["customCss", index], path }));
  return logo ? [{ field: ["logo"], path: logo }, ...stylesheets] : stylesheets;
}
