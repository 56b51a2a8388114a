/** The catalogue's files that are no records. catalogue.yaml is only added to, and the others are never replaced. */
import { type Config, FORMAT_VERSION } from "../../../schema/config.ts";
import { editYaml, valueAt } from "../../base/yaml/edit.ts";
import { formatYaml } from "../../base/yaml/format.ts";
import { readYaml } from "../../base/yaml/read.ts";
import { CONFIG_FILE, parseConfig } from "../../catalogue/load/parse-config.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { type Code, citedPaths, isUnused, proposeRepository } from "./code.ts";
import { type Draft, type Legend, type Origin, type Output, type Run, refusal, skipped, unwritable } from "./draft.ts";
import { proposeRuntimes } from "./runtimes.ts";
import { type Addition, addVocabulary } from "./vocabulary.ts";

const README_FILE = "README.md";

interface Settings {
  config: Config;
  /** Absent when the file stays as it is. */
  change?: Output;
  /** The runtimes that were proposed. */
  proposed: string[];
}

export function planSettings(catalogue: Catalogue, legends: Legend[], drafts: Draft[], code: Code): Settings {
  const existing = textAt(catalogue, CONFIG_FILE);
  const exporting = legends.find(({ exported }) => exported);
  // Where a fault in the new catalogue.yaml is reported: the source with the most say in it.
  const { origin } = exporting ?? legends[0] ?? drafts[0] ?? { origin: { file: CONFIG_FILE, line: 1 } };
  const start = existing ?? exporting?.exported?.settings ?? formatYaml({ version: FORMAT_VERSION });
  const [before, typed] = [readConfig(start, origin), valueAt(readYaml(start), ["data"])];
  const isNew = !exporting && isUnused(catalogue);
  // An import of decisions leaves a file with no word on findings.
  const saysNothing = Object.keys(typed ?? {}).every((key) => ["version", "decisionStatuses"].includes(key));
  const isBlank = isNew && saysNothing && catalogue.findings.length === 0;

  const terms: Record<string, string> = Object.assign({}, ...legends.map(({ terms }) => terms));
  const areas = new Map(legends.flatMap(({ areas = {} }) => Object.entries(areas)));
  for (const prefix of Object.keys(before.areas)) areas.delete(prefix);
  const cited = citedPaths(exporting ? [] : drafts);
  const needsRuntimes = isNew && !before.runtimes && !drafts.some(({ stated }) => stated.runtimes);
  const runtimes = needsRuntimes ? proposeRuntimes(legends, drafts, cited) : {};
  const additions: Addition[] = [
    ...(isBlank ? [{ path: ["title"], value: legends.find(({ title }) => title)?.title }] : []),
    ...addEntries("areas", areas),
    ...addVocabulary({ config: before, typed, terms, isBlank }, drafts),
    ...addEntries("runtimes", Object.entries(runtimes)),
    ...addRepository(before, proposeRepository(catalogue, legends, cited, code)),
  ];
  const glossary = abbreviations(terms, readConfig(editYaml(start, additions), origin));
  if (isNew && glossary[0] && !valueAt(typed, ["glossary"]))
    additions.push({ path: ["glossary"], value: Object.fromEntries(glossary), noun: "a", names: ["glossary"] });

  const text = editYaml(start, additions);
  const settings = { config: readConfig(text, origin), proposed: Object.keys(runtimes) };
  const exportHadNone = exporting && !exporting.exported?.settings && text === start;
  if (text === existing || exportHadNone) return settings;
  const sentence = `${CONFIG_FILE} ${existing && !isBlank ? `gains ${describe(additions)}` : "is new"}.`;
  return { ...settings, change: { path: CONFIG_FILE, text, origin, subject: CONFIG_FILE, sentence } };
}

function addEntries(noun: string, entries: Iterable<[string, unknown]>): Addition[] {
  return Array.from(entries, ([name, value]) => ({ path: [noun, name], value, noun, names: [name] }));
}

function addRepository({ repositories }: Config, values: object): Addition[] {
  const [name = "code"] = Object.keys(repositories);
  const nouns: Record<string, string> = { url: "the repository", root: "the paths' root" };
  return Object.entries(values).map(([key, value]) => {
    return { path: ["repositories", name, key], value, noun: nouns[key], names: [value] };
  });
}

function describe(additions: readonly Addition[]): string {
  const groups = [...groupBy(additions, ({ noun }) => noun)].filter(([noun]) => noun);
  return groups.map(([noun, own]) => `${noun} ${own.flatMap(({ names }) => names).join(", ")}`).join("; ");
}

function readConfig(text: string, origin: Origin): Config {
  const { config, diagnostics } = parseConfig({ file: CONFIG_FILE, text });
  const causes = diagnostics.map((cause) => ({ ...cause, message: `At its line ${cause.line}: ${cause.message}` }));
  if (causes[0]) throw refusal(causes.map((cause) => unwritable({ origin, subject: CONFIG_FILE }, cause)));
  return config;
}

/** The legend's terms that catalogue.yaml doesn't explain elsewhere. */
function abbreviations(terms: Record<string, string>, { severities, areas }: Config): [string, string][] {
  const explained = [...severities.map(({ name }) => name), ...Object.keys(areas)];
  return Object.entries(terms).filter(
    ([term]) => /^(?![PS]\d$)[A-Z][A-Z\d]{1,7}$/.test(term) && !explained.includes(term),
  );
}

export function planReadme({ catalogue, notes }: Run, legends: readonly Legend[]): Output[] {
  const texts = legends.flatMap(({ origin, introduction: text }) => (text ? { origin, text } : []));
  const [longest] = texts.toSorted((a, b) => b.text.length - a.text.length);
  if (longest && textAt(catalogue, README_FILE) === undefined) {
    const text = texts.map(({ text }) => text).join("\n");
    const sentence = `${README_FILE} is new, and holds the introduction and the legend.`;
    return [
      { ...longest, path: README_FILE, text, sentence, subject: `${README_FILE}, which takes the introduction,` },
    ];
  }
  const kept = catalogue.introduction.replaceAll("\r\n", "\n");
  const message = `The introduction and the legend, since the catalogue has a ${README_FILE} already.`;
  for (const { origin, text } of texts) if (!kept.includes(text.trim())) notes.push(skipped(origin, message));
  return [];
}

export function planMinutes({ catalogue, notes }: Run, { origin, exported }: Legend): Output[] {
  return (exported?.minutes ?? []).flatMap(([path, text]) => {
    const [existing, subject] = [textAt(catalogue, path), `The minutes in ${path}`];
    if (existing === undefined) return { path, text, origin, subject };
    if (existing !== text) notes.push(skipped(origin, `${subject}, since the catalogue has others there.`));
    return [];
  });
}

function textAt({ files }: Catalogue, path: string): string | undefined {
  return files.find((file) => file.path.toLowerCase() === path.toLowerCase())?.text;
}
