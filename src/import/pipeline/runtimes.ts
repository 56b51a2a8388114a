/** Runtimes for a catalogue that lists none: those that the source's legend defines, and folders named `runtime-NAME`. */
import { runtimeName } from "../../../schema/config.ts";
import { parseCell } from "../../catalogue/model/cells.ts";
import { type Draft, fieldsOf, type Legend } from "./draft.ts";

interface Proposal {
  label?: string;
  paths: string[];
  backends: string[];
  embeds?: string[];
}

export function proposeRuntimes(
  legends: readonly Legend[],
  drafts: readonly Draft[],
  cited: readonly string[],
): Record<string, Proposal> {
  const defined = legends
    .flatMap(({ runtimes = [] }) => runtimes)
    .map(({ names, meaning }) => ({ names, meaning, paths: pathsIn(meaning, cited) }))
    .filter(({ paths }) => paths.length > 0);
  // A list of runtimes may explain their stores and hosts too.
  const explicit = defined.filter(({ meaning }) => /runtime|platform/i.test(meaning));
  const listed = explicit.length > 0 ? explicit : defined;

  const backends = drafts
    .map(fieldsOf)
    .flatMap(({ witnessedBy = [], provenBy = [] }) => [...witnessedBy, ...provenBy])
    .flatMap((test) => parseCell(test)?.backend ?? []);
  const backendsOf = (names: string[]): string[] => [
    ...names.map((name) => `${name}-*`),
    ...new Set(backends.filter((backend) => names.some((name) => backend.endsWith(`-${name}`)))),
  ];
  const nameOf = (label = ""): string => runtimeName.safeParse(label).data ?? "";

  const proposals: Record<string, Proposal> = {};
  for (const { names, meaning, paths } of listed.filter(({ names }) => nameOf(names[0]))) {
    const inner = /\bembeds (?:the )?([\w-]+)/i.exec(meaning)?.[1] ?? "";
    const embeds = listed.filter((other) => other.names.includes(inner)).map((other) => nameOf(other.names[0]));
    proposals[nameOf(names[0])] = {
      label: names[0],
      paths,
      backends: backendsOf(names.map(nameOf)),
      ...(embeds[0] && { embeds }),
    };
  }
  for (const path of cited.toSorted()) {
    const [folder = "", name] = /^(?:[\w-]+\/)?runtime-(?!all\/)([a-z0-9-]+)\//.exec(path) ?? [];
    const isCovered = Object.values(proposals).some(({ paths }) => paths.some((each) => each.startsWith(folder)));
    if (name && !isCovered) proposals[name] ??= { paths: [folder], backends: backendsOf([name]) };
  }
  return proposals;
}

/** The cited folders and files that a definition names. A bare file lies beside the one before it. */
function pathsIn(meaning: string, cited: readonly string[]): string[] {
  const paths: string[] = [];
  for (const [word] of meaning.matchAll(/[\w-]+(?:[/.][\w-]+)*\/?/g)) {
    const beside = (paths.at(-1) ?? "").replace(/[^/]*$/, "") + word;
    const file = [beside, word].find((each) => each.includes(".") && cited.includes(each));
    const folder = word.replace(/\/?$/, "/");
    if (file) paths.push(file);
    else if (/[/-]/.test(word) && cited.some((path) => path.startsWith(folder))) paths.push(folder);
  }
  return paths;
}
