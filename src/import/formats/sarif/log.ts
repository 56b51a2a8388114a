/** The part of SARIF 2.1.0 that makes a finding. */
import { stripVTControlCharacters } from "node:util";
import { z } from "zod";

/** Some tools write `null` for what they have nothing to say about. */
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => value ?? undefined);
const text = optional(z.string());
const index = optional(z.int());
const list = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
const properties = optional(z.looseObject({ tags: list(z.string()) }));
const message = optional(z.object({ text, markdown: text, id: text, arguments: list(z.string()) }));
const artifactLocation = optional(z.object({ uri: text, uriBaseId: text, index }));

const location = z.object({
  message,
  physicalLocation: optional(
    z.object({ artifactLocation, region: optional(z.object({ startLine: index, endLine: index, snippet: message })) }),
  ),
  logicalLocations: list(z.object({ name: text, fullyQualifiedName: text })),
});

const rule = z.object({
  id: text,
  shortDescription: message,
  fullDescription: message,
  help: message,
  helpUri: text,
  messageStrings: optional(z.record(z.string(), message)),
  defaultConfiguration: optional(z.object({ level: text })),
  properties,
});

const result = z.object({
  ruleId: text,
  ruleIndex: index,
  rule: optional(z.object({ id: text, index, toolComponent: optional(z.object({ index })) })),
  kind: text,
  level: text,
  baselineState: text,
  message,
  locations: list(location),
  relatedLocations: list(location),
  fingerprints: optional(z.record(z.string(), z.unknown())),
  partialFingerprints: optional(z.record(z.string(), z.unknown())),
  suppressions: list(z.object({ status: text, justification: text })),
  properties,
});

const run = z.object({
  tool: z.object({
    driver: z.object({ name: z.string(), rules: list(rule) }),
    extensions: list(z.object({ rules: list(rule) })),
  }),
  artifacts: list(z.object({ location: artifactLocation })),
  originalUriBaseIds: optional(z.record(z.string(), artifactLocation)),
  versionControlProvenance: list(z.object({ revisionId: text })),
  results: list(result),
});

export const sarifLog = z.object({ version: z.literal("2.1.0", "only version 2.1.0 is read"), runs: list(run) });

export type Run = z.output<typeof run>;
export type Result = z.output<typeof result>;
export type Rule = z.output<typeof rule>;
export type Location = z.output<typeof location>;

export function ruleOf({ tool }: Run, { ruleId, ruleIndex, rule }: Result): Rule | undefined {
  const component = tool.extensions[rule?.toolComponent?.index ?? -1] ?? tool.driver;
  const id = ruleId ?? rule?.id;
  const indexed = component.rules[rule?.index ?? ruleIndex ?? -1];
  if (indexed && (!id || id.startsWith(indexed.id ?? ""))) return indexed;
  return [component, ...tool.extensions].flatMap(({ rules }) => rules).find((each) => each.id === id);
}

/** Plain text, with its arguments filled in and without the links to its own locations. */
export function messageOf({ message }: Pick<Result, "message">, rule?: Rule): string {
  const template = message?.text ?? rule?.messageStrings?.[message?.id ?? ""]?.text ?? message?.markdown ?? "";
  const filled = message?.arguments.length
    ? template.replace(/\{\{|\}\}|\{(\d+)\}/g, (found, at) => (at ? (message.arguments[at] ?? found) : found.charAt(0)))
    : template;
  // A NUL would make git take the record for a binary file.
  const printable = stripVTControlCharacters(filled).replaceAll("\0", "");
  return printable.replace(/\[((?:\\.|[^\\[\]]){1,500})\]\(\d+\)/g, (_, words) => words.replace(/\\(.)/g, "$1")).trim();
}
