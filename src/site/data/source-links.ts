import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { findOrigin } from "../../base/git/origin.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { encodePath } from "../../catalogue/model/repositories.ts";

/** Addresses on the code host for a path in the catalogue or a commit to it, where they are known. */
export interface SourceLinks {
  /** The address that the others follow from. */
  folder?: string;
  /** The address of the repository. */
  project?: string;
  edit?(path: string): string;
  view?(path: string): string;
  commit?(hash: string): string;
  newFile?: NewFilePage;
}

/** The host's editor for a new file, whose address can fill in the file's path and text. */
export interface NewFilePage {
  name: string;
  url: string;
  /** The catalogue's, from the top of the repository. */
  folder: string;
  pathParameter: string;
  textParameter: string;
}

/** From `editUrl`, or else from the catalogue's own `origin` when that is on GitLab or GitHub. `prefix` is its path there. */
export function sourceLinks({ config, dir }: Catalogue, prefix = ""): SourceLinks {
  const folder = config.editUrl ?? editUrlOfOrigin(dir, prefix);
  if (!folder) return {};
  const edit = (path: string): string => new URL(encodePath(path), folder.replace(/\/?$/, "/")).href;
  if (!folder.includes("/edit/")) return { folder, edit };
  return {
    folder,
    project: folder.replace(/(?:\/-)?\/edit\/.*/, ""),
    edit,
    view: (path) => edit(path).replace("/edit/", "/blob/"),
    newFile: newFilePage(folder, prefix),
    commit: (hash) => folder.replace(/\/edit\/.*/, `/commit/${hash}`),
  };
}

/** The folder goes with the file's name, since GitHub drops the last folder of an address that has a `filename`. */
function newFilePage(editUrl: string, prefix: string): NewFilePage {
  const [project = "", rest = ""] = editUrl.replace(/\/?$/, "/").split(/\/edit\/(.*)/);
  // A branch's name may hold a slash too.
  const isKnown = prefix && rest.endsWith(`/${encodePath(prefix)}`);
  const folder = isKnown ? prefix : unescapeUrl(rest.slice(rest.indexOf("/") + 1));
  const branch = isKnown ? rest.slice(0, -encodePath(prefix).length - 1) : rest.slice(0, rest.indexOf("/"));
  const host = /\/-$|\/\/[^/]*gitlab/.test(project)
    ? { name: "GitLab", pathParameter: "file_name", textParameter: "content" }
    : { name: "GitHub", pathParameter: "filename", textParameter: "value" };
  return { ...host, url: `${project}/new/${branch}`, folder };
}

function editUrlOfOrigin(dir: string, prefix: string): string | undefined {
  const origin = findOrigin(dir);
  const host = origin && /gitlab|github/.exec(new URL(origin.url).host)?.[0];
  if (!origin || !host) return undefined;
  const folder = posix.join(host === "github" ? "edit" : "-/edit", origin.branch, prefix);
  return `${origin.url}/${encodePath(folder)}`;
}
