import { readFileSync, realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { withoutHiddenText } from "../../base/text/hidden-text.ts";
import { readBody, resolveLinkPath } from "../../base/text/markdown.ts";
import { findAttachment } from "../../catalogue/model/attachments.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { locateInRepository } from "../../catalogue/model/publishable.ts";
import { slug } from "../addresses.ts";

export interface Attachment {
  file: string;
  /** Under the base path. */
  address: string;
}

/** A browser would run these as part of the site, so they are published as text. */
const ACTIVE = /\.(?:[sx]?html?|xht|xml|xslt?|[cm]?js|md)$/i;

/** For each path that a body links to and that the repository has, its path from the catalogue's folder. */
export function locateLinks(catalogue: Catalogue): Map<string, string> {
  const { dir, records, introduction, meetings } = catalogue;
  const pathsIn = (from: string, body: string): string[] =>
    readBody(body).targets.flatMap(({ url }) => resolveLinkPath(from, url)?.path ?? []);
  const paths = new Set([
    ...records.flatMap(({ mentions }) => mentions.paths.map(({ path }) => path)),
    ...pathsIn("README.md", introduction),
    ...meetings.flatMap(({ source, body }) => pathsIn(source.path, body)),
  ]);
  const located = new Map<string, string>();
  for (const path of paths) {
    const found = path === "/" ? undefined : locateInRepository(dir, path);
    if (found !== undefined) located.set(path, found);
  }
  return located;
}

/** Of the `linked` files, those that are published: the catalogue's own, and images from the rest of the repository. */
export function listAttachments(catalogue: Catalogue, linked: Iterable<string>): Map<string, Attachment> {
  // Their files hold what their pages leave out, under whatever name a link reaches them.
  const withPage = new Set([...catalogue.records, ...catalogue.meetings].map(({ source }) => source.path));
  const attachments = new Map<string, Attachment>();
  for (const path of linked) {
    const file = withPage.has(path) ? undefined : findAttachment(catalogue, path);
    if (!file || withPage.has(relative(realpathSync.native(catalogue.dir), file).replaceAll(sep, "/"))) continue;
    const name = slug(path).replaceAll("~2e~./", "~up/");
    attachments.set(path, { file, address: `attachments/${name}${ACTIVE.test(path) ? ".txt" : ""}` });
  }
  return attachments;
}

/** A body may link to a README, whose own page hides its comments. */
export function readAttachment(file: string): Buffer | string {
  return /\.md$/i.test(file) ? withoutHiddenText(readFileSync(file, "utf8")) : readFileSync(file);
}
