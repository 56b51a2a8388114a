import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { CONFIG_FILE, diagnoseConfig } from "../load/parse-config.ts";
import { catalogueFile } from "../load/read-files.ts";
import { themeFiles } from "../model/attachments.ts";
import type { Catalogue } from "../model/model.ts";
import { listPublicFiles, PUBLIC_FOLDER } from "../model/public-folder.ts";
import { checkPublishable, MISSING } from "../model/publishable.ts";

/** The files that only the site needs: the logo, the stylesheets and the public folder. */
export function checkSiteFiles(catalogue: Catalogue): Diagnostic[] {
  return [...checkTheme(catalogue), ...checkPublicFolder(catalogue)];
}

function checkTheme({ dir, config, files }: Catalogue): Diagnostic[] {
  const source = files.find(({ path }) => path === CONFIG_FILE);
  return themeFiles(config).flatMap(({ field, path }): Diagnostic[] => {
    const { refusal } = checkPublishable(dir, path);
    if (!source || !refusal) return [];
    const diagnose = (message: string): Diagnostic => diagnoseConfig(source, { path: field, part: "value", message });
    if (refusal !== MISSING)
      return [diagnose(`${path} ${refusal}, so it can't be published. Copy it into this folder.`)];
    // An error would refuse the import of an exported catalogue, which comes without these files.
    const message = `There is no file ${path}, so the site can't be built. Add it, or correct its path from this folder.`;
    return [{ ...diagnose(message), severity: "warning" }];
  });
}

function checkPublicFolder(catalogue: Catalogue): Diagnostic[] {
  return [...listPublicFiles(catalogue)].flatMap(([path, { refusal }]): Diagnostic[] => {
    if (!refusal) return [];
    const { file } = catalogueFile(catalogue.dir, `${PUBLIC_FOLDER}/${path}`, "");
    const message = `This file ${refusal}, so it can't be published. Rename, replace or remove it.`;
    return [{ file, line: 1, column: 1, severity: "error", rule: "schema", message }];
  });
}
