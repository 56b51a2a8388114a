import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "./project.js";

/** Real registers and reports, which are not ours to publish and so lie beside the checkout. */
const INPUTS = resolve(ROOT, process.env.FINDINGS_INPUTS ?? "../shared/inputs");

if (!existsSync(INPUTS))
  throw new Error(`These tests read ${INPUTS}, which is missing. Set FINDINGS_INPUTS to its place.`);

export const input = (path) => join(INPUTS, path);
