/** README.md, and the minutes in an exported catalogue. They are written where they are missing, and never replaced. */
import type { Catalogue } from "../../catalogue/model/model.ts";
import { type Legend, type Note, type Output, skipped } from "./draft.ts";
import { isSafeRecordPath } from "./sources.ts";

const README_FILE = "README.md";

interface OtherFiles {
  changes: Output[];
  described: string[];
  notes: Note[];
}

export function planOtherFiles(catalogue: Catalogue, legends: readonly Legend[]): OtherFiles {
  const plan: OtherFiles = { changes: [], described: [], notes: [] };
  const textAt = (path: string): string | undefined =>
    catalogue.files.find((file) => file.path.toLowerCase() === path.toLowerCase())?.text;

  const texts = legends.flatMap(({ origin, introduction, files }) => {
    const text = files?.[README_FILE] ?? introduction;
    return text ? [{ origin, text }] : [];
  });
  if (texts.length > 0 && textAt(README_FILE) === undefined) {
    const { origin } = texts.reduce((longest, each) => (each.text.length > longest.text.length ? each : longest));
    const text = texts.map(({ text }) => text).join("\n");
    plan.changes.push({ path: README_FILE, text, origin, subject: `${README_FILE}, which takes the introduction,` });
    plan.described.push(`${README_FILE} is new, and holds the introduction and the legend.`);
  } else {
    const kept = catalogue.introduction.replaceAll("\r\n", "\n");
    const message = `The introduction and the legend, since the catalogue has a ${README_FILE} already.`;
    for (const { origin, text } of texts) if (!kept.includes(text.trim())) plan.notes.push(skipped(origin, message));
  }

  for (const { origin, files = {} } of legends) {
    for (const [path, text] of Object.entries(files).filter(([path]) => isSafeRecordPath(path))) {
      if (textAt(path) === undefined) plan.changes.push({ path, text, origin, subject: `The minutes in ${path}` });
      else if (textAt(path) !== text)
        plan.notes.push(skipped(origin, `The minutes in ${path}, since the catalogue has others there.`));
    }
  }
  return plan;
}
