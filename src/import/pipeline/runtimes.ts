/** Runtimes for a catalogue that lists none: those that the source's legend defines, and folders named `runtime-NAME`. */
import { runtimeName } from "../../../schema/config.ts";
import { parseCell } from "../../catalogue/model/cells.ts";
import { type Draft, fieldsOf, type Legend } from "./draft.ts";

type Proposals = Record<string, { label?: string; paths: string[]; backends: string[]; embeds?: string[] }>;

export function proposeRuntimes(legends: readonly Legend[], drafts: readonly Draft[], all: string[]): Proposals {
  const cited = all.filter((path) => !legends.some(({ root }) => path.startsWith(`${root}/`)));
  const nameOf = (label?: string): string => runtimeName.safeParse(label).data ?? "";
  const defined = legends
    .flatMap(({ runtimes = [] }) => runtimes)
    .map(({ names, meaning }) => ({ name: nameOf(names[0]), names, meaning, paths: pathsIn(meaning, cited) }))
    .filter(({ name, paths }) => name && paths.length > 0);
  // A list of runtimes may explain their stores and hosts too.
  const explicit = defined.filter(({ meaning }) => /runtime|platform/i.test(meaning));
  const listed = explicit.length > 0 ? explicit : defined;

  const tests = drafts.map(fieldsOf).flatMap(({ witnessedBy = [], provenBy = [] }) => [...witnessedBy, ...provenBy]);
  const backends = [...new Set(tests.flatMap((test) => parseCell(test)?.backend ?? []))];
  const backendsOf = (names: string[]): string[] => [
    ...names.map((name) => `${name}-*`),
    ...backends.filter((backend) => names.some((name) => backend.endsWith(`-${name}`))),
  ];

  const proposals: Proposals = {};
  for (const { name, names, meaning, paths } of listed) {
    const inner = /\bembeds (?:the )?([\w-]+)/i.exec(meaning)?.[1] ?? "";
    const embeds = listed.filter((other) => other.names.includes(inner)).map((other) => other.name);
    proposals[name] = { label: names[0], paths, backends: backendsOf(names.map(nameOf)), ...(embeds[0] && { embeds }) };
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
