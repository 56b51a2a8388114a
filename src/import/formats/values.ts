import { isMapping } from "../../../schema/values.ts";
import type { Draft } from "../pipeline/draft.ts";

/** A value of JSON or YAML as a cell. A person, a label or a milestone goes by its name. */
export function cellFrom(value: unknown): string {
  if (Array.isArray(value)) {
    const items = value.map(cellFrom).filter(Boolean);
    return items.some((item) => /[,;\n]/.test(item)) ? items.map((item) => `- ${item}`).join("\n") : items.join(", ");
  }
  if (!isMapping(value)) return `${value ?? ""}`.replace(/\r\n?/g, "\n").replaceAll("\0", "").trim();
  const name = value.login ?? value.username ?? value.name ?? value.title;
  if (typeof name === "string") return name;
  return Object.entries(value)
    .map(([key, each]) => `${key}: ${cellFrom(each)}`)
    .join(", ");
}

/** Takes a cell that is meant for the import alone out of the record. */
export function takeExtra({ stated }: Draft, label: string): string | undefined {
  const { [label]: value, ...others } = stated.extra ?? {};
  stated.extra = others;
  return value?.toString();
}
