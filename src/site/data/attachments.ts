import { readFileSync } from "node:fs";
import { withoutHiddenText } from "../../base/text/hidden-text.ts";
import { readBody, resolveRelative } from "../../base/text/markdown.ts";
import { findAttachment } from "../../catalogue/model/attachments.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { slug } from "../addresses.ts";

export interface Attachment {
  file: string;
  /** Under the base path. */
  address: string;
}

/** A browser would run these as part of the site, so they are published as text. */
const ACTIVE = /\.(?:[sx]?html?|xht|xml|xslt?|[cm]?js|md)$/i;

/** The images and other files that bodies link to, by their path in the catalogue. No other file is published. */
export function listAttachments(catalogue: Catalogue): Map<string, Attachment> {
  const records = new Set(catalogue.records.map(({ source }) => source.path));
  const paths = [
    ...catalogue.records.flatMap(({ mentions }) => mentions.paths.map(({ path }) => path)),
    ...readBody(catalogue.introduction).targets.flatMap(({ url }) => resolveRelative("README.md", url)?.path ?? []),
  ];
  return new Map(
    [...new Set(paths)].flatMap((path) => {
      const file = records.has(path) ? undefined : findAttachment(catalogue, path);
      return file
        ? [[path, { file, address: `attachments/${slug(path)}${ACTIVE.test(path) ? ".txt" : ""}` }] as const]
        : [];
    }),
  );
}

/** A body may link to minutes or a README, whose own pages hide their comments. */
export function readAttachment(file: string): Buffer | string {
  return /\.md$/i.test(file) ? withoutHiddenText(readFileSync(file, "utf8")) : readFileSync(file);
}
