import type { Config } from "../../../schema/config.ts";
import type { Catalogue } from "./model.ts";
import { checkPublishable } from "./publishable.ts";

const IMAGE = /^\.(?:svg|a?png|jpe?g|gif|webp|avif|bmp)$/i;

/** The real path of the file that a body links to, if it may be published. */
export function findAttachment({ dir }: Pick<Catalogue, "dir">, path: string): string | undefined {
  return checkPublishable(dir, path, IMAGE).file;
}

/** The logo and the stylesheets, each with the place in catalogue.yaml that names it. */
export function themeFiles({ logo, customCss }: Config): { field: (string | number)[]; path: string }[] {
  const stylesheets = customCss.map((path, index) => ({ field: ["customCss", index], path }));
  return logo ? [{ field: ["logo"], path: logo }, ...stylesheets] : stylesheets;
}
