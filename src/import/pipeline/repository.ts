/** What catalogue.yaml should say of the code: where it is hosted, and which folder the cited paths start from. */

import type { YamlEdit } from "../../base/yaml/edit.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { type Code, ownCitations, type PathIndex } from "./code.ts";

/** Folders that stay at the top of a repository whose code lies under one root. */
const USUALLY_AT_TOP = /^(?:docs?|examples?|\.[\w-]+)\//;

/** Only what is missing. A root would change the meaning of the paths in a catalogue that is in use, so that gets none. */
export function proposeRepository(
  { config, findings }: Catalogue,
  cited: readonly string[],
  { code, legendRoot, isUnused }: { code: Code; legendRoot?: string; isUnused: boolean },
): { edits: YamlEdit[]; added: string[] } {
  const [name = "code", repository] = Object.entries(config.repositories)[0] ?? [];
  const values: Record<string, unknown> = {};
  if (code.origin && !repository && cited.length > 0) Object.assign(values, code.origin);

  const root = (code.paths && findRoot(cited, code.paths)) ?? legendRoot;
  if (root && isUnused && !repository?.root) {
    const isAtTop = (path: string): boolean =>
      !path.startsWith(`${root}/`) &&
      !code.paths?.has(`${root}/${path}`) &&
      (USUALLY_AT_TOP.test(path) || Boolean(code.paths?.has(path)));
    const known = findings.flatMap(({ fields }) => ownCitations(fields.evidence).flat()).map(({ path }) => path);
    const topLevel = [...cited, ...known].filter(isAtTop).map((path) => path.replace(/(?<=\/).*/, ""));
    Object.assign(values, { root, topLevel: [...new Set([...(repository?.topLevel ?? []), ...topLevel])].sort() });
  }
  return {
    edits: Object.entries(values).map(([key, value]) => ({ path: ["repositories", name, key], value })),
    added: [
      ...(values.url ? [`the repository ${values.url}`] : []),
      ...(values.root ? [`the paths' root ${root}`] : []),
    ],
  };
}

/** The folder under which most of the cited paths are found, if that is more than are found from the top. */
function findRoot(cited: readonly string[], paths: PathIndex): string | undefined {
  const withFolder = [...new Set(cited)].filter((path) => path.includes("/"));
  const votes = new Map<string, number>();
  for (const path of withFolder) {
    const roots = paths.has(path) ? [""] : paths.endingIn(path).map((whole) => whole.slice(0, -path.length - 1));
    for (const root of roots) votes.set(root, (votes.get(root) ?? 0) + 1);
  }
  const [best, next] = [...votes].sort((a, b) => b[1] - a[1]);
  return best?.[0] && best[1] > (next?.[1] ?? 0) ? best[0] : undefined;
}
