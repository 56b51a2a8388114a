import { defectSites } from "../../catalogue/model/evidence.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { knownAreas } from "../ids/next-id.ts";

/** For a catalogue that has none yet. */
const FIRST_AREA = "BUG";

/**
 * The areas that a finding in a file could go to. First is the one whose findings cite the nearest code, and among
 * equals the one with the most findings there. `path` is as a record would cite it.
 */
export function likelyAreas(catalogue: Catalogue, path: string): string[] {
  const segments = path.split("/");
  const nearness = (other: string): number => {
    const parting = other.split("/").findIndex((segment, index) => segment !== segments[index]);
    return parting < 0 ? other.split("/").length : parting;
  };
  const best = new Map<string, { near: number; findings: number }>();
  for (const finding of catalogue.findings) {
    const near = Math.max(0, ...defectSites(finding).map(({ citation }) => nearness(citation.path)));
    const known = best.get(finding.area);
    if (!known || near > known.near) best.set(finding.area, { near, findings: 1 });
    else if (near === known.near) known.findings++;
  }
  const used = [...best].sort(([, a], [, b]) => b.near - a.near || b.findings - a.findings).map(([area]) => area);
  const unused = knownAreas(catalogue).filter((area) => !catalogue.records.some((record) => record.area === area));
  return used.length + unused.length > 0 ? [...used, ...unused] : [FIRST_AREA];
}
