/** Each draft's fields in the clean form. Checked here, a mistake is reported at its line in the source. */
import type { Config } from "../../../schema/config.ts";
import { decisionSchema, findingSchema, type RecordFields } from "../../../schema/record.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { explainIssues } from "../../catalogue/load/issues.ts";
import { fieldsOf, problemAt, refusal } from "./draft.ts";
import type { Identified } from "./identify.ts";

export function validate(config: Config, items: readonly Identified[]): Map<Identified, RecordFields> {
  const schemas = { finding: findingSchema(config), decision: decisionSchema(config) };
  const problems: Diagnostic[] = [];
  const valid = new Map<Identified, RecordFields>();
  for (const item of items) {
    const { id, draft, record } = item;
    const { type, origin } = draft;
    if (record && record.type !== type)
      problems.push(problemAt(origin, `${id} is a ${type} here, and a ${record.type} in the catalogue. Pass --type.`));

    const result = schemas[type].safeParse({ ...fieldsOf(draft), type, id }, { reportInput: true });
    for (const { path, message } of explainIssues(result.error?.issues ?? []))
      problems.push(problemAt(origin, `${[id, ...path].join(" ")}: ${message}`));
    if (result.data) valid.set(item, withoutBlanks({ ...result.data, type } as RecordFields));
  }
  if (problems.length > 0) throw refusal(problems);
  return valid;
}

function withoutBlanks(fields: RecordFields): RecordFields {
  const extra = Object.fromEntries(Object.entries(fields.extra ?? {}).filter(([, value]) => value !== undefined));
  if (fields.type === "decision") return { ...fields, extra };
  const overrides = Object.entries(fields.byRuntime).filter(([, own]) => Object.keys(own).length > 0);
  return { ...fields, extra, byRuntime: Object.fromEntries(overrides) };
}
