/** README.md, and the minutes in an exported catalogue. They are written where they are missing, and never replaced. */
import { type Legend, type Output, type Run, skipped } from "./draft.ts";
import { isSafeRecordPath } from "./sources.ts";

const README_FILE = "README.md";

export function planOtherFiles({ catalogue, notes }: Run, legends: readonly Legend[]): Output[] {
  const outputs: Output[] = [];
  const textAt = (path: string): string | undefined =>
    catalogue.files.find((file) => file.path.toLowerCase() === path.toLowerCase())?.text;

  const texts = legends.flatMap(({ origin, introduction, files }) => {
    const text = files?.[README_FILE] ?? introduction;
    return text ? [{ origin, text }] : [];
  });
  if (texts.length > 0 && textAt(README_FILE) === undefined) {
    const { origin } = texts.reduce((longest, each) => (each.text.length > longest.text.length ? each : longest));
    const text = texts.map(({ text }) => text).join("\n");
    const sentence = `${README_FILE} is new, and holds the introduction and the legend.`;
    outputs.push({
      path: README_FILE,
      text,
      origin,
      sentence,
      subject: `${README_FILE}, which takes the introduction,`,
    });
  } else {
    const kept = catalogue.introduction.replaceAll("\r\n", "\n");
    const message = `The introduction and the legend, since the catalogue has a ${README_FILE} already.`;
    for (const { origin, text } of texts) if (!kept.includes(text.trim())) notes.push(skipped(origin, message));
  }

  for (const { origin, files = {} } of legends) {
    for (const [path, text] of Object.entries(files).filter(([path]) => isSafeRecordPath(path))) {
      if (textAt(path) === undefined) outputs.push({ path, text, origin, subject: `The minutes in ${path}` });
      else if (textAt(path) !== text)
        notes.push(skipped(origin, `The minutes in ${path}, since the catalogue has others there.`));
    }
  }
  return outputs;
}
