/** The part of SARIF 2.1.0 that makes a finding. */
import { stripVTControlCharacters } from "node:util";
import { z } from "zod";

/** Some tools write `null` for what they have nothing to say about. */
const optional = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().transform((read) => read ?? undefined);
const list = <Item extends z.ZodType>(item: Item) => optional(z.array(item)).transform((items) => items ?? []);
const part = <Shape extends z.ZodRawShape>(shape: Shape) => optional(z.object(shape));
const byName = <Value extends z.ZodType>(value: Value) => optional(z.record(z.string(), value));
const text = optional(z.string());
const index = optional(z.int());
const properties = optional(z.looseObject({ tags: list(z.string()) }));
const message = part({ text, markdown: text, id: text, arguments: list(z.string()) });
const artifactLocation = part({ uri: text, uriBaseId: text, index });

const location = z.object({
  message,
  physicalLocation: part({ artifactLocation, region: part({ startLine: index, endLine: index, snippet: message }) }),
  logicalLocations: list(z.object({ name: text, fullyQualifiedName: text })),
});

const rule = z.object({
  id: text,
  shortDescription: message,
  fullDescription: message,
  help: message,
  helpUri: text,
  messageStrings: byName(message),
  defaultConfiguration: part({ level: text }),
  properties,
});

const ruleReference = part({ id: text, index, toolComponent: part({ index }) });
const notification = z.object({ level: text, message });
const invocation = z.object({
  executionSuccessful: optional(z.boolean()),
  toolExecutionNotifications: list(notification),
  toolConfigurationNotifications: list(notification),
  ruleConfigurationOverrides: list(z.object({ descriptor: ruleReference, configuration: part({ level: text }) })),
});
const component = z.object({ rules: list(rule), globalMessageStrings: byName(message) });

const result = z.object({
  ruleId: text,
  ruleIndex: index,
  rule: ruleReference,
  provenance: part({ invocationIndex: index }),
  kind: text,
  level: text,
  baselineState: text,
  message,
  locations: list(location),
  relatedLocations: list(location),
  fingerprints: byName(z.unknown()),
  partialFingerprints: byName(z.unknown()),
  suppressions: list(z.object({ status: text, justification: text })),
  properties,
});

const run = z.object({
  tool: z.object({ driver: component.extend({ name: z.string() }), extensions: list(component) }),
  invocations: list(invocation),
  artifacts: list(z.object({ location: artifactLocation })),
  originalUriBaseIds: byName(artifactLocation),
  versionControlProvenance: list(z.object({ revisionId: text })),
  /** Null when the tool failed to start, and absent when the log is no scan. */
  results: optional(z.array(result)),
});

export const sarifLog = z.object({ version: z.literal("2.1.0", "only version 2.1.0 is read"), runs: list(run) });

export type Run = z.output<typeof run>;
export type Result = z.output<typeof result>;
export type Rule = z.output<typeof rule>;
export type Location = z.output<typeof location>;

export function ruleOf({ tool }: Run, { ruleId, ruleIndex, rule }: Partial<Result>): Rule | undefined {
  const component = tool.extensions[rule?.toolComponent?.index ?? -1] ?? tool.driver;
  const id = ruleId ?? rule?.id;
  const indexed = component.rules[rule?.index ?? ruleIndex ?? -1];
  if (indexed && (!id || id.startsWith(indexed.id ?? ""))) return indexed;
  return [component, ...tool.extensions].flatMap(({ rules }) => rules).find((each) => each.id === id);
}

/** The result's own, or else the one that this run was told to give its rule, or else the rule's. */
export function levelOf(run: Run, result: Result): string {
  if (result.level) return result.level.toLowerCase();
  if ((result.kind ?? "fail") !== "fail") return "none";
  const rule = ruleOf(run, result);
  const overrides = run.invocations[result.provenance?.invocationIndex ?? 0]?.ruleConfigurationOverrides;
  const override = overrides?.find(({ descriptor }) =>
    rule ? ruleOf(run, { rule: descriptor }) === rule : descriptor?.id === result.ruleId,
  );
  return override?.configuration?.level ?? rule?.defaultConfiguration?.level ?? "warning";
}

/** Why the run's results may be incomplete, if the log says that they may. */
export function failureOf(run: Run): string | undefined {
  const error = run.invocations
    .flatMap((each) => [...each.toolExecutionNotifications, ...each.toolConfigurationNotifications])
    .find(({ level }) => level === "error");
  if (error) return messageOf(run, error).split("\n")[0] || "it reports an error";
  if (run.invocations.some(({ executionSuccessful }) => executionSuccessful === false)) return "it says that it failed";
  return run.results ? undefined : "it has no list of results";
}

/** `{0}`, or a brace that is doubled so as not to start one. */
const PLACEHOLDER = /\{\{|\}\}|\{(\d+)\}/g;

/** Plain text, with its arguments filled in and without the links to its own locations. */
export function messageOf({ tool }: Run, { message }: Pick<Result, "message">, rule?: Rule): string {
  const owner = tool.extensions.find(({ rules }) => rule && rules.includes(rule)) ?? tool.driver;
  const stored = [rule?.messageStrings, owner.globalMessageStrings].map((each) => each?.[message?.id ?? ""]?.text);
  const template = message?.text ?? stored.find(Boolean) ?? message?.markdown ?? "";
  // Many tools quote code with its braces as they are. A lone one shows that this is such a tool.
  const isTemplate = message?.arguments.length || !/[{}]/.test(template.replace(PLACEHOLDER, ""));
  const filled = isTemplate
    ? template.replace(PLACEHOLDER, (found, at) => (at ? (message?.arguments[at] ?? found) : found.charAt(0)))
    : template;
  // A NUL would make git take the record for a binary file.
  const printable = stripVTControlCharacters(filled).replaceAll("\0", "");
  return printable.replace(/\[((?:\\.|[^\\[\]]){1,500})\]\(\d+\)/g, (_, words) => words.replace(/\\(.)/g, "$1")).trim();
}
