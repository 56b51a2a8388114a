/** catalogue.yaml and README.md: written when they are missing, and otherwise only added to. */
import { type Config, FORMAT_VERSION } from "../../../schema/config.ts";
import { isMapping } from "../../../schema/values.ts";
import { CONFIG_FILE, parseConfig } from "../../catalogue/load/parse-config.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { editYaml, type YamlEdit } from "../../yaml/edit.ts";
import { formatYaml } from "../../yaml/format.ts";
import { readYaml } from "../../yaml/read.ts";
import {
  type Draft,
  type ImportOptions,
  type Legend,
  type Note,
  type Origin,
  type Output,
  type Reading,
  refusal,
  skipped,
  unwritable,
} from "./draft.ts";
import { addVocabulary } from "./vocabulary.ts";

export const README_FILE = "README.md";

export interface Description {
  config: Config;
  changes: Output[];
  described: string[];
  notes: Note[];
}

export function describeCatalogue(catalogue: Catalogue, readings: Reading[], { update }: ImportOptions): Description {
  const legends = readings.flatMap(({ legend }) => legend ?? []);
  const drafts = readings.flatMap(({ drafts }) => drafts);
  const existing = catalogue.files.find(({ path }) => path === CONFIG_FILE)?.text;
  const exporting = legends.find(({ files }) => files);
  const exported = exporting?.files;
  // Where a fault in the new catalogue.yaml is reported: the source with the most say in it.
  const { origin } = exporting ?? legends[0] ?? drafts[0] ?? { origin: { file: CONFIG_FILE, line: 1 } };
  const start = existing ?? exported?.[CONFIG_FILE] ?? formatYaml({ version: FORMAT_VERSION });
  const before = readConfig(start, origin);
  const stated = statedIn(start);

  // A file that an import of decisions left behind has no word on findings yet.
  const isBlank =
    !exported &&
    catalogue.findings.length === 0 &&
    Object.keys(stated).every((key) => ["version", "decisionStatuses"].includes(key));
  const terms: Record<string, string> = Object.assign({}, ...legends.map(({ terms }) => terms));
  const vocabulary = addVocabulary({ config: before, stated, terms, isBlank }, drafts);
  const areas = legends
    .flatMap(({ areas = {} }) => Object.entries(areas))
    .filter(([prefix]) => !Object.hasOwn(before.areas, prefix));
  const title = isBlank ? legends.find(({ title }) => title)?.title : undefined;
  const edits: YamlEdit[] = [
    ...(title ? [{ path: ["title"], value: title }] : []),
    ...areas.map(([prefix, name]) => ({ path: ["areas", prefix], value: name })),
    ...vocabulary.edits,
  ];
  // One at a time, since an entry is moved by removing it and adding it again.
  const text = edits.reduce((yaml, edit) => editYaml(yaml, [edit]), start);
  const complete = isBlank ? editYaml(text, seedsFrom(readConfig(text, origin), legends, terms, drafts)) : text;

  const description: Description = { config: readConfig(complete, origin), changes: [], described: [], notes: [] };
  const writesRecords = update || drafts.some(({ id }) => !findRecord(catalogue, id));
  const exportHadNone = exported && !exported[CONFIG_FILE] && complete === start;
  if (complete !== existing && writesRecords && !exportHadNone) {
    const added = [
      ...(areas.length ? [`areas ${areas.map(([prefix]) => prefix).join(", ")}`] : []),
      ...vocabulary.added,
    ];
    description.changes.push({ path: CONFIG_FILE, text: complete, origin, subject: CONFIG_FILE });
    description.described.push(
      existing && !isBlank ? `${CONFIG_FILE} gains ${added.join("; ")}.` : `${CONFIG_FILE} is new.`,
    );
  }
  introduce(catalogue, legends, description);
  return description;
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

/** Folders that stay at the top of a repository whose code lies under one root. */
const TOP_LEVEL = /^(?:docs?|examples?|\.[\w-]+)\//;

/** What the legend and the cited paths say of the team's code. */
function seedsFrom(config: Config, legends: Legend[], terms: Record<string, string>, drafts: Draft[]): YamlEdit[] {
  const root = legends.find(({ root }) => root)?.root;
  const paths = drafts
    .flatMap(({ stated }) => readEvidence(stated.evidence ?? []).filter(({ kind }) => kind !== "consumer"))
    .flatMap(({ citations }) => citations.filter(({ external }) => !external).map(({ path }) => path))
    .sort();
  const topLevel = [...new Set(paths.flatMap((path) => TOP_LEVEL.exec(path) ?? []))];

  // A component named runtime-NAME is a runtime, unless the records name their own.
  const components = drafts.some(({ stated }) => stated.runtimes) ? [] : paths;
  const runtimes = components.flatMap((path) => {
    const [folder, name] = /^(?:[\w-]+\/)?runtime-(?!all\/)([a-z0-9-]+)\//.exec(path) ?? [];
    return name && !folder?.startsWith(`${root}/`) ? [[name, { paths: [folder], backends: [`${name}-*`] }]] : [];
  });

  const explained = [...config.severities.map(({ name }) => name), ...Object.keys(config.areas)];
  const glossary = Object.entries(terms).filter(
    ([term]) => /^[A-Z][A-Z\d]{1,7}$/.test(term) && !/^[PS]\d$/.test(term) && !explained.includes(term),
  );
  return [
    { path: ["runtimes"], value: runtimes.length > 0 ? Object.fromEntries(runtimes) : undefined },
    { path: ["repositories"], value: root ? { code: { root, topLevel } } : undefined },
    { path: ["glossary"], value: glossary.length > 0 ? Object.fromEntries(glossary) : undefined },
  ];
}

function introduce(catalogue: Catalogue, legends: Legend[], { changes, described, notes }: Description): void {
  const texts = legends.flatMap(({ origin, introduction, files }) => {
    const text = files?.[README_FILE] ?? introduction;
    return text ? [{ origin, text }] : [];
  });
  if (texts.length === 0) return;
  if (!catalogue.files.some(({ path }) => path.toLowerCase() === README_FILE.toLowerCase())) {
    const { origin } = texts.reduce((longest, each) => (each.text.length > longest.text.length ? each : longest));
    const text = texts.map(({ text }) => text).join("\n");
    changes.push({ path: README_FILE, text, origin, subject: `${README_FILE}, which takes the introduction,` });
    described.push(`${README_FILE} is new, and holds the introduction and the legend.`);
    return;
  }
  for (const { origin, text } of texts)
    if (!catalogue.introduction.replaceAll("\r\n", "\n").includes(text.trim()))
      notes.push(skipped(origin, `The introduction and the legend, since the catalogue has a ${README_FILE} already.`));
}
