/** Files of the site that need no rendering. */
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Site } from "../site.ts";

export function copyAttachments({ attachments }: Site, out: string): void {
  for (const { file, address } of attachments.values()) {
    mkdirSync(dirname(join(out, address)), { recursive: true });
    copyFileSync(file, join(out, address));
  }
}

/** `/rm-10/` and each alias lead to the record. A file system that ignores case has the first already. */
export function writeRedirects({ catalogue, at }: Site, out: string): void {
  for (const { id, aliases } of catalogue.records) {
    const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>${id}</title><meta name="robots" content="noindex"><link rel="icon" href="${at.page("icon.svg")}"><script src="${at.page("redirect.js")}" data-to="${at.record(id)}"></script><meta http-equiv="refresh" content="0;url=${at.record(id)}"><a href="${at.record(id)}">${id}</a></html>`;
    for (const name of [id, ...aliases].flatMap((each) => [each, each.toLowerCase()])) {
      if (existsSync(join(out, name))) continue;
      mkdirSync(join(out, name));
      writeFileSync(join(out, name, "index.html"), page);
    }
  }
}
