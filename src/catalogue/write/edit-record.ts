/** A record's text, new or changed. `write.ts` puts it on the disk. */

import { compactEvidence, type EvidenceFields } from "../../../schema/evidence.ts";
import { GUESSES, type GuessKind } from "../../../schema/guesses.ts";
import { isMapping } from "../../../schema/values.ts";
import { portablePath } from "../../base/text/portable-path.ts";
import { lineEndOf } from "../../base/text/splice.ts";
import { editYaml, type YamlEdit } from "../../base/yaml/edit.ts";
import { formatYaml } from "../../base/yaml/format.ts";
import type { Path } from "../../base/yaml/read.ts";
import type { CatalogueFile, FileWithFields } from "../model/model.ts";
import { placeNewFields } from "./place-fields.ts";

export type { YamlEdit };

/** A record's file with some fields changed, and the body too if one is given. All other bytes stay. */
export function editRecord(
  { source, frontmatter, needsReview }: FileWithFields & { needsReview?: GuessKind[] },
  edits: readonly YamlEdit[],
  body?: string,
): Pick<CatalogueFile, "path" | "text"> {
  const { text, path, file } = source;
  const { yaml, bodyFrom } = frontmatter;
  const fields = editYaml(
    text.slice(yaml.from, yaml.to),
    [...edits, ...settleGuesses(edits, needsReview)],
    file,
    placeNewFields,
  );
  const head = text.slice(0, yaml.from) + fields + text.slice(yaml.to, bodyFrom);
  const oldBody = text.slice(bodyFrom);
  if (body === undefined || cleanBody(body) === cleanBody(oldBody)) return { path, text: head + oldBody };
  return { path, text: head.trimEnd() + `\n${bodyBlock(body)}`.replaceAll("\n", lineEndOf(text)) };
}

/** Whoever sets or removes a field has looked at what `import` guessed for it. `reviewed` covers all guesses. */
function settleGuesses(edits: readonly YamlEdit[], guesses: readonly GuessKind[] = []): YamlEdit[] {
  if (edits.some(({ path }) => path[0] === "needsReview")) return [];
  const set = edits.flatMap(({ path }) => (path.length === 1 ? path : []));
  const isReviewed = edits.some(({ path, value }) => path[0] === "reviewed" && value !== undefined);
  const left = isReviewed ? [] : guesses.filter((kind) => !set.includes(GUESSES[kind].field));
  return left.length === guesses.length ? [] : [{ path: ["needsReview"], value: left.length > 0 ? left : undefined }];
}

/** The edits that give an item at `path`, typed as `form`, its new pin, path or anchor. A string becomes a mapping. */
export function evidenceEdits(path: Path, form: unknown, old: EvidenceFields, item: EvidenceFields): YamlEdit[] {
  const keys = (["commit", "fingerprint", "path", "id"] as const).filter((key) => item[key] !== old[key]);
  if (keys.length === 0 || isMapping(form)) return keys.map((key) => ({ path: [...path, key], value: item[key] }));
  const { kind, ...rest } = item;
  return [{ path, value: kind === "source" ? rest : item }];
}

/** The text of a new record. Empty fields are left out, except `runtimes: []`, which says "shared code". */
export function formatRecord(
  fields: { evidence?: readonly EvidenceFields[]; [field: string]: unknown },
  body: string,
): string {
  const isSaid = ([key, value]: [string, unknown]): boolean => {
    if (key === "type") return value !== "finding";
    const isEmpty = (Array.isArray(value) || isMapping(value)) && Object.keys(value).length === 0;
    return value !== undefined && (key === "runtimes" || !isEmpty);
  };
  const said = Object.entries({ ...fields, evidence: fields.evidence?.map(compactEvidence) }).filter(isSaid);
  return `---\n${formatYaml(Object.fromEntries(said))}---\n${bodyBlock(body)}`;
}

/** Where a new record goes: decisions together, and findings by area. */
export function pathForRecord(type: "finding" | "decision", id: string, area: string): string {
  return portablePath(`${type === "decision" ? "decisions" : area}/${id}.md`);
}

/** A body without the blank lines around it, and with plain line ends. */
export function cleanBody(body: string): string {
  return body
    .replaceAll("\r\n", "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
}

function bodyBlock(body: string): string {
  return body.trim() ? `\n${cleanBody(body)}\n` : "";
}
