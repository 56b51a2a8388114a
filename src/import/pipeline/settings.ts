/** catalogue.yaml: written when it is missing, and otherwise only added to. */
import { type Config, FORMAT_VERSION } from "../../../schema/config.ts";
import { isMapping } from "../../../schema/values.ts";
import { editYaml, type YamlEdit } from "../../base/yaml/edit.ts";
import { formatYaml } from "../../base/yaml/format.ts";
import { readYaml } from "../../base/yaml/read.ts";
import { CONFIG_FILE, parseConfig } from "../../catalogue/load/parse-config.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import type { Code } from "./code.ts";
import { type Draft, type Legend, type Origin, type Output, refusal, unwritable } from "./draft.ts";
import { citedPaths } from "./paths.ts";
import { proposeRepository } from "./repository.ts";
import { proposeRuntimes } from "./runtimes.ts";
import { addVocabulary } from "./vocabulary.ts";

export interface Settings {
  config: Config;
  /** Absent when the file stays as it is. */
  change?: Output;
  /** The runtimes that were proposed. */
  proposed: string[];
}

export function planSettings(
  catalogue: Catalogue,
  legends: readonly Legend[],
  drafts: readonly Draft[],
  code: Code,
): Settings {
  const existing = catalogue.files.find(({ path }) => path === CONFIG_FILE)?.text;
  const exporting = legends.find(({ files }) => files);
  const exported = exporting?.files;
  // Where a fault in the new catalogue.yaml is reported: the source with the most say in it.
  const { origin } = exporting ?? legends[0] ?? drafts[0] ?? { origin: { file: CONFIG_FILE, line: 1 } };
  const start = existing ?? exported?.[CONFIG_FILE] ?? formatYaml({ version: FORMAT_VERSION });
  const before = readConfig(start, origin);
  const stated = statedIn(start);

  // `init` leaves an example, and an import of decisions a file with no word on findings.
  const isUnused = !exported && catalogue.findings.every(({ id }) => id === "EX-01");
  const isBlank =
    isUnused &&
    catalogue.findings.length === 0 &&
    Object.keys(stated).every((key) => ["version", "decisionStatuses"].includes(key));
  const terms: Record<string, string> = Object.assign({}, ...legends.map(({ terms }) => terms));
  const vocabulary = addVocabulary({ config: before, stated, terms, isBlank }, drafts);
  const areas = new Map(
    legends
      .flatMap(({ areas = {} }) => Object.entries(areas))
      .filter(([prefix]) => !Object.hasOwn(before.areas, prefix)),
  );
  const title = isBlank ? legends.find(({ title }) => title)?.title : undefined;

  const cited = exported ? [] : citedPaths(drafts);
  const legendRoot = legends.find(({ root }) => root)?.root;
  const repository = proposeRepository(catalogue, cited, { code, legendRoot, isUnused });
  const needsRuntimes = isUnused && !before.runtimes && !drafts.some(({ stated }) => stated.runtimes);
  const underRoot = cited.filter((path) => !path.startsWith(`${legendRoot}/`));
  const runtimes = needsRuntimes ? proposeRuntimes(legends, drafts, underRoot) : {};

  const edits: YamlEdit[] = [
    ...(title ? [{ path: ["title"], value: title }] : []),
    ...[...areas].map(([prefix, name]) => ({ path: ["areas", prefix], value: name })),
    ...vocabulary.edits,
    ...Object.entries(runtimes).map(([name, value]) => ({ path: ["runtimes", name], value })),
    ...repository.edits,
  ];
  // One at a time, since an entry is moved by removing it and adding it again.
  const withWords = edits.reduce((yaml, edit) => editYaml(yaml, [edit]), start);
  const glossary = isUnused && !stated.glossary ? abbreviations(terms, readConfig(withWords, origin)) : [];
  const text =
    glossary.length > 0
      ? editYaml(withWords, [{ path: ["glossary"], value: Object.fromEntries(glossary) }])
      : withWords;

  const proposed = Object.keys(runtimes);
  const config = readConfig(text, origin);
  const exportHadNone = exported && !exported[CONFIG_FILE] && text === start;
  if (text === existing || exportHadNone) return { config, proposed };
  const named = (noun: string, names: string[]): string[] => (names.length > 0 ? [`${noun} ${names.join(", ")}`] : []);
  const added = [
    ...named("areas", [...areas.keys()]),
    ...vocabulary.added,
    ...named("runtimes", proposed),
    ...repository.added,
    ...(glossary.length > 0 ? ["a glossary"] : []),
  ];
  const sentence = existing && !isBlank ? `${CONFIG_FILE} gains ${added.join("; ")}.` : `${CONFIG_FILE} is new.`;
  return { config, proposed, change: { path: CONFIG_FILE, text, origin, subject: CONFIG_FILE, sentence } };
}

function readConfig(text: string, origin: Origin): Config {
  const { config, diagnostics } = parseConfig({ file: CONFIG_FILE, text });
  if (diagnostics.length > 0)
    throw refusal(diagnostics.map((cause) => unwritable({ origin, subject: CONFIG_FILE }, cause)));
  return config;
}

function statedIn(text: string): Record<string, unknown> {
  const reading = readYaml(text);
  return "data" in reading && isMapping(reading.data) ? reading.data : {};
}

/** The legend's terms that catalogue.yaml doesn't explain elsewhere. */
function abbreviations(terms: Record<string, string>, { severities, areas }: Config): [string, string][] {
  const explained = [...severities.map(({ name }) => name), ...Object.keys(areas)];
  return Object.entries(terms).filter(
    ([term]) => /^[A-Z][A-Z\d]{1,7}$/.test(term) && !/^[PS]\d$/.test(term) && !explained.includes(term),
  );
}
