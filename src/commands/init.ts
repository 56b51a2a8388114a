import { type InitOptions, initialise } from "../authoring/init.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";

/** Starts a catalogue, or adds what one lacks. */
export function initCatalogue(options: InitOptions): Promise<ReturnType<typeof initialise>> {
  const { dir, dryRun } = options;
  return changeCatalogue(dir, { dryRun, create: true, allowInvalidRecords: true }, ({ catalogue }, save) =>
    initialise(options, catalogue, save),
  );
}
