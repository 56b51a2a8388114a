import { formatCitation } from "../model/cite.ts";
import type { Rule } from "./rule.ts";

export const backwardsRange: Rule = {
  name: "backwards-range",
  level: "error",
  reason: "A range that ends before it starts can't be linked or followed.",
  bad: { "QU-1.md": { evidence: ["src/retry.ts:104-84"] } },
  good: { "QU-1.md": { evidence: ["src/retry.ts:84-104"] } },
  check: (record) =>
    record.evidence.flatMap(({ text, citations }, index) =>
      citations
        .filter(({ start = 0, end = 0 }) => start > end)
        .map(({ path, start = 0, end = 0, linesSpan }) => {
          // 1204-18 is short for 1204-1218.
          const completed = Number(String(start).slice(0, -String(end).length) + end);
          const meant = completed > start ? { start, end: completed } : { start: end, end: start };
          const word = text.slice(linesSpan?.from, linesSpan?.to);
          const message = `The line range ${word} runs backwards. Did you mean ${formatCitation({ path, ...meant })}?`;
          return { field: ["evidence", index], word, message };
        }),
    ),
};
