import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { CONFIG_FILE, diagnoseConfig } from "../load/parse-config.ts";
import { themeFiles } from "../model/attachments.ts";
import type { Catalogue } from "../model/model.ts";

/** Only the site needs the logo and the stylesheets. An error would also refuse the import of an exported catalogue. */
export function checkTheme({ dir, config, files }: Catalogue): Diagnostic[] {
  const source = files.find(({ path }) => path === CONFIG_FILE);
  return themeFiles(config).flatMap(({ field, path }): Diagnostic[] => {
    if (!source || statSync(resolve(dir, path), { throwIfNoEntry: false })?.isFile()) return [];
    const message = `There is no file ${path}, so the site can't be built. Add it, or correct its path from this folder.`;
    return [{ ...diagnoseConfig(source, { path: field, part: "value", message }), severity: "warning" }];
  });
}
