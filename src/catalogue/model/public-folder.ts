/** A team's own `public` folder in the catalogue, whose files are copied to the top of the site. */
import { lstatSync, readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { type Catalogue, findRecord } from "./model.ts";
import { checkPublishable, MEDIA, type Publishable } from "./publishable.ts";

export const PUBLIC_FOLDER = "public";

/** What the site has at its top, beside the records. A test holds this list to the routes and to a built site. */
export const SITE_NAMES = [
  ...["index.html", "404.html", "catalogue.json", "feed.xml", "icon.svg", "redirect.js"],
  ...["assets", "attachments", "data", "page", "pagefind"],
  ...["board", "causes", "components", "conformance", "decisions", "files", "legend", "new", "runtimes", "triage"],
];

/** Any hidden name but those that web hosts read. */
const SKIPPED = /(?:^|\/)\.(?!(?:nojekyll|htaccess|domains|well-known)(?:\/|$))/;

/** By their path in the site. A folder of that name that holds records is an area's, and gives none. */
export function listPublicFiles(catalogue: Catalogue): Map<string, Publishable> {
  const folder = join(catalogue.dir, PUBLIC_FOLDER);
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return new Map();
  if (catalogue.files.some(({ path }) => path.startsWith(`${PUBLIC_FOLDER}/`) && !/\/readme\.md$/i.test(path)))
    return new Map();

  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) => {
    const file = join(entry.parentPath, entry.name);
    const path = relative(folder, file).replaceAll(sep, "/");
    if (entry.isDirectory() || SKIPPED.test(path) || /(?:^|\/)readme\.md$/i.test(path)) return [];
    const [top = ""] = path.toLowerCase().split("/");
    const checked: Publishable =
      SITE_NAMES.includes(top) || findRecord(catalogue, top)
        ? { refusal: `would overwrite the site's own /${top}` }
        : checkPublishable(catalogue.dir, file, entry.isFile() ? /^/ : MEDIA);
    return [[path, checked] as const];
  });
  return new Map(files.sort(([a], [b]) => (a < b ? -1 : 1)));
}
