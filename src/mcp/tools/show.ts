import { text } from "../../../schema/values.ts";
import { type Catalogue, type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { RELATION_LABELS } from "../../catalogue/model/relations.ts";
import { requireRecord } from "../../catalogue/query/find.ts";
import { diagnosticLine, page, recordLine } from "../lines.ts";
import { offset, type ToolFactory, tool } from "../tool.ts";

/** A longer line goes on in the next, so that any line fits a page. */
const LINE = /.{1,1000}|^$/gmu;

export const show: ToolFactory = () =>
  tool({
    name: "show",
    description:
      "Read one finding or decision in full, with the records that it is linked to. Its line numbers are those of its `commit`; `at` gives today's.",
    effect: "reads",
    input: () => ({ id: text.describe("Such as QU-07."), offset }),
    run({ id, offset }, loaded) {
      const record = requireRecord(loaded, id);
      const { file, text } = record.source;
      const problems = loaded.diagnostics.filter((each) => each.file === file).map(diagnosticLine);
      const own = text.trim().replaceAll("\r\n", "\n").match(LINE) ?? [];
      return [file, ...page([...problems, ...own, ...derived(loaded.catalogue, record)], offset, String)];
    },
  });

/** What its file doesn't say. */
function derived(catalogue: Catalogue, record: CatalogueRecord): string[] {
  const related = new Set(record.relations.map(({ id }) => id));
  const links = [
    ...record.relations.map(({ type, id }) => ({ label: RELATION_LABELS[type], id })),
    ...record.backlinks.filter((id) => !related.has(id)).map((id) => ({ label: "Mentioned by", id })),
  ];
  const lines = links.flatMap(({ label, id }) => {
    const other = findRecord(catalogue, id);
    return other ? `${label}: ${recordLine(catalogue, other)}` : [];
  });
  if (record.type === "finding" && record.runtimesDerived && catalogue.runtimes.length > 0)
    lines.unshift(`Runtimes, by its cited paths: ${[record.runtimes].flat().join(", ") || "none (shared code)"}`);
  return lines.length > 0 ? ["", ...lines] : [];
}
