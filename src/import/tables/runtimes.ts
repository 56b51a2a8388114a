/** A row's runtimes, and what it says of single ones. */
import { runtimeName } from "../../../schema/config.ts";
import { isList, RUNTIME_FIELDS } from "../../../schema/fields.ts";
import { fold } from "../../../schema/wording.ts";
import { NONE } from "../../catalogue/query/filter.ts";
import type { Fields } from "../pipeline/draft.ts";
import { listIn } from "./fields.ts";
import type { RowReader } from "./run.ts";
import { statusMeaning } from "./words/status.ts";

export function readRuntimeCells(reader: RowReader): void {
  const { row, draft, cells, keep } = reader;
  const [cell] = cells("runtimes");
  if (!cell) {
    if (!row.shape.isExported) readRuntimeLabels(reader);
  } else if (cell.text === NONE) draft.stated.runtimes = [];
  else if (/^all$/i.test(cell.text)) draft.stated.runtimes = "all";
  else if (listIn(cell.text).every((each) => runtimeName.safeParse(each).success))
    draft.stated.runtimes = listIn(cell.text);
  else if (!cell.text.endsWith("(derived)")) keep(cell.label, cell.text);

  for (const { label, text } of row.cells.filter(({ role }) => role === "byRuntime")) {
    const [, runtime = "", field = ""] = /^byRuntime\.(.+)\.(\w+)$/.exec(label) ?? [];
    const value = isList(field) ? listIn(text === "[]" ? "" : text) : text;
    override(draft.stated, runtime, field, text ? value : undefined);
  }
  const [only] = cells("onRuntime");
  if (only) confineTo(only.text, reader);
}

/** `runtime: node`, `platform::ios`, or the bare name of one of the catalogue's runtimes. */
function readRuntimeLabels({ catalogue, draft: { stated } }: RowReader): void {
  const runtimeIn = (tag: string): string | undefined => {
    const [, scope, words = ""] = /^(?:(runtime|platform) ?(?:::?|[/=-]) ?)?(.+)$/i.exec(tag) ?? [];
    const known = catalogue.runtimes.find(({ name, label }) => [fold(name), fold(label)].includes(fold(words)));
    return known?.name ?? (scope ? runtimeName.safeParse(words).data : undefined);
  };
  const runtimes = stated.tags?.flatMap((tag) => runtimeIn(tag) ?? []) ?? [];
  if (runtimes.length === 0) return;
  stated.runtimes = runtimes;
  stated.tags = stated.tags?.filter((tag) => !runtimeIn(tag));
}

/** A sheet that was exported for one runtime shows that runtime's status, which says nothing of the others. */
function confineTo(runtime: string, { draft, catalogue }: RowReader): void {
  draft.runtime = runtime;
  draft.defaults.status = statusMeaning(catalogue.config, "open");
  const { stated, derived } = draft;
  for (const field of RUNTIME_FIELDS.filter((each) => each in stated || each in derived)) {
    const value = stated[field] ?? derived[field];
    override(stated, runtime, field, value?.length ? value : undefined);
    delete stated[field];
    delete derived[field];
  }
}

function override(fields: Fields, runtime: string, field: string, value: unknown): void {
  fields.byRuntime = { ...fields.byRuntime, [runtime]: { ...fields.byRuntime?.[runtime], [field]: value } };
}
