import { findAttachment } from "../model/attachments.ts";
import type { Catalogue } from "../model/model.ts";
import type { Rule } from "./rule.ts";

const loadedPaths = ({ files }: Catalogue): Set<string> => new Set(files.map(({ path }) => path));

export const brokenLink: Rule = {
  name: "broken-link",
  level: "warning",
  reason: "A relative link or image in a body is published from the catalogue's folder, so its file must be there.",
  bad: { "QU-1.md": { body: "![The trace](trace.png)" } },
  good: { "QU-1.md": { body: "[The cause](QU-2.md)" }, "QU-2.md": {} },
  check({ mentions }, catalogue, once) {
    const isThere = (path: string): boolean => once(loadedPaths).has(path) || Boolean(findAttachment(catalogue, path));
    return mentions.paths.flatMap(({ path, place }) => {
      if (/^(?:\.\.)?\//.test(path) || isThere(path)) return [];
      return { ...place, message: `The catalogue has no file ${path}. Add the file, or correct the link.` };
    });
  },
};
