import { assembleCatalogue } from "../../src/catalogue/load/load.ts";
import { catalogueFile } from "../../src/catalogue/load/read-files.ts";
import { checkCatalogue } from "../../src/catalogue/rules/check.ts";

/** A catalogue and all its diagnostics, from texts by their path in it. */
export function assemble(files) {
  const loaded = assembleCatalogue(
    "findings",
    Object.entries(files).map(([path, text]) => catalogueFile("findings", path, text)),
  );
  return { catalogue: loaded.catalogue, diagnostics: checkCatalogue(loaded) };
}
