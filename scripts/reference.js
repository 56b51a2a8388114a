// What is derived from the source: the JSON Schemas, and the reference tables between markers in docs/.
import { readFileSync } from "node:fs";
import { configSchema } from "../dist/schema/config.js";
import { evidenceItem } from "../dist/schema/evidence.js";
import { describe, jsonSchemas } from "../dist/schema/json-schema.js";
import { decisionSchema, findingSchema } from "../dist/schema/record.js";
import { formatInline } from "../dist/src/base/yaml/format.js";
import { RULES } from "../dist/src/catalogue/rules/all.js";
import { createProgram } from "../dist/src/cli/program.js";

const program = await createProgram({});

const code = (text) => (text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``);
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (header, rows) => [row(header), `|${"---|".repeat(header.length)}`, ...rows.map(row)].join("\n");

function typeOf({ type, format, items, anyOf, enum: words, const: only }) {
  if (words || only) return (words ?? [only]).map((word) => code(String(word))).join(", ");
  if (anyOf) return "list, or `all`";
  if (type === "array") return items.properties?.name ? "vocabulary" : "list";
  return format ?? { string: "text", object: "mapping", boolean: "true or false", integer: "number" }[type];
}

function fieldTable({ properties, required = [] }, defaults = {}) {
  const rows = Object.entries(properties).map(([name, field]) => {
    const fallback = field.default ?? defaults[name];
    const hasDefault = fallback !== undefined && typeof fallback !== "object";
    const notes = [field.description, hasDefault && `Default: ${code(String(fallback))}.`];
    return [required.includes(name) ? `**${code(name)}**` : code(name), typeOf(field), notes.filter(Boolean).join(" ")];
  });
  return table(["Key", "Value", "Meaning"], rows);
}

function ruleRow({ name, level, reason, bad, good }) {
  const files = (example) =>
    Object.entries(example)
      .map(([file, fields]) => code(`${file}: ${formatInline(fields)}`))
      .join("<br>");
  return [`${code(name)}, ${level}`, reason, files(bad), files(good)];
}

/** Flags that mean the same everywhere, which the page explains once. */
const COMMON_FLAGS = ["--dry-run", "--format", "--repo"];

function commandSection(command) {
  const help = command.createHelp();
  const item = (name, meaning) => `- ${code(name)}: ${meaning.replace(/[<*_]/g, "\\$&")}`;
  const options = command.options.filter(({ long }) => long !== "--dir");
  const isCommon = ({ long }) => COMMON_FLAGS.includes(long);
  const common = options
    .filter(isCommon)
    .map(({ long, argChoices }) => code([long, argChoices?.join("|")].join(" ").trim()));
  const items = [
    ...help.visibleArguments(command).map((argument) => item(argument.name(), help.argumentDescription(argument))),
    ...options
      .filter((option) => !isCommon(option))
      .map((option) => item(option.flags, help.optionDescription(option))),
    ...(common.length > 0 ? [`- ${common.join(", ")}`] : []),
  ];
  const summary = command.description().replace(/^./, (first) => first.toUpperCase());
  return [`## ${command.name()}\n`, `${code(help.commandUsage(command))}: ${summary}.`, ...items].join("\n");
}

const config = describe(configSchema).properties;
const defaults = configSchema.parse({ repositories: { any: {} } });
const SECTIONS = {
  finding: () => fieldTable(describe(findingSchema())),
  decision: () => fieldTable(describe(decisionSchema())),
  evidence: () => fieldTable(describe(evidenceItem)),
  config: () => fieldTable({ properties: config }, defaults),
  status: () => fieldTable(config.statuses.items),
  runtime: () => fieldTable(config.runtimes.additionalProperties),
  repository: () => fieldTable(config.repositories.additionalProperties, defaults.repositories.any),
  link: () => fieldTable(config.links.items),
  triage: () => fieldTable(config.triage, defaults.triage),
  rules: () => table(["Rule", "Why", "Reported", "Accepted"], RULES.map(ruleRow)),
  commands: () => program.commands.map(commandSection).join("\n\n"),
};

/** The text that each generated file should have, by its path. */
export function generatedFiles() {
  const schemas = Object.entries(jsonSchemas()).map(([name, schema]) => [
    `schema/${name}`,
    `${JSON.stringify(schema, null, 2)}\n`,
  ]);
  const pages = ["records", "configuration", "commands"].map((name) => {
    const text = readFileSync(new URL(`../docs/${name}.md`, import.meta.url), "utf8");
    const fill = (_, opening, section) => `${opening}\n${SECTIONS[section]()}\n<!-- end -->`;
    return [`docs/${name}.md`, text.replace(/(<!-- generated: (\w+) -->).*?<!-- end -->/gs, fill)];
  });
  return Object.fromEntries([...schemas, ...pages]);
}
