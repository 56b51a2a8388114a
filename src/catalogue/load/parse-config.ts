import { type Config, configSchema } from "../../../schema/config.ts";
import { didYouMean } from "../../../schema/wording.ts";
import { type Diagnostic, diagnose, type Source } from "../../base/text/diagnostic.ts";
import { refusePastLimits } from "../../base/text/limits.ts";
import { locateInYaml, parseYaml, readYaml } from "../../base/yaml/read.ts";
import { explainIssues, type FieldProblem } from "./issues.ts";

export const CONFIG_FILE = "catalogue.yaml";

export interface ConfigReading {
  config: Config;
  diagnostics: Diagnostic[];
  /** Some vocabulary could not be read, so records must not be held to the defaults that replace it. */
  incomplete: boolean;
}

const VOCABULARIES = ["severities", "statuses", "verifications", "provenances", "decisionStatuses", "runtimes"];

export function defaultConfig(): Config {
  return configSchema.parse({});
}

export function parseConfig(source: Source | undefined): ConfigReading {
  if (!source) return { config: defaultConfig(), diagnostics: [], incomplete: false };
  const unread = (diagnostics: Diagnostic[]) => ({ config: defaultConfig(), diagnostics, incomplete: true });
  const refusals = refusePastLimits(source);
  if (refusals.length > 0) return unread(refusals);
  const reading = readYaml(source.text);
  if ("problems" in reading)
    return unread(reading.problems.map(({ span, message }) => diagnose(source, span, "error", "yaml", message)));

  const result = configSchema.safeParse(reading.data, { reportInput: true });
  const problems = result.success ? checkEmbeds(result.data) : explainIssues(result.error.issues);
  const broken = new Set(problems.map(({ path }) => String(path[0])));
  const valid = Object.entries(reading.data ?? {}).filter(([key]) => !broken.has(key));
  return {
    config: result.data ?? configSchema.safeParse(Object.fromEntries(valid)).data ?? defaultConfig(),
    diagnostics: problems.map((problem) => diagnoseConfig(source, problem)),
    incomplete: problems.some(
      ({ path, part }) => (part === "key" && path.length === 1) || VOCABULARIES.includes(String(path[0])),
    ),
  };
}

export function diagnoseConfig(source: Source, { path, part, message, level = "error" }: FieldProblem): Diagnostic {
  const span = locateInYaml(parseYaml(source.text), path, part) ?? { from: 0, to: 1 };
  return diagnose(source, span, level, "schema", message);
}

function checkEmbeds({ runtimes = {} }: Config): FieldProblem[] {
  const names = Object.keys(runtimes);
  return Object.entries(runtimes).flatMap(([name, { embeds }]) =>
    embeds.flatMap((inner) => {
      const message = `"${inner}" is not a runtime.${didYouMean(inner, names) || " Add it to the runtimes."}`;
      return names.includes(inner) ? [] : { path: ["runtimes", name, "embeds"], message };
    }),
  );
}
