import { findAttachment } from "../model/attachments.ts";
import type { Rule } from "./rule.ts";

export const brokenLink: Rule = {
  name: "broken-link",
  level: "warning",
  reason: "A relative link or image in a body is published from the catalogue's folder, so its file must be there.",
  bad: { "QU-1.md": { body: "![The trace](trace.png)" } },
  good: { "QU-1.md": { body: "[The cause](QU-2.md)" }, "QU-2.md": {} },
  prepare(catalogue) {
    const files = new Set(catalogue.files.map(({ path }) => path));
    return ({ mentions }) =>
      mentions.paths
        .filter(({ path }) => !/^(?:\.\.)?\//.test(path) && !files.has(path) && !findAttachment(catalogue, path))
        .map(({ path, place }) => ({
          place,
          message: `The catalogue has no file ${path}. Add the file, or correct the link.`,
        }));
  },
};
