import { posix } from "node:path";
import type { Catalogue } from "../../catalogue/model.ts";
import { encodePath } from "../../catalogue/repositories.ts";
import { findOrigin } from "../../git/origin.ts";

/** Addresses on the code host for a path in the catalogue or a commit to it, where they are known. */
export interface SourceLinks {
  edit?(path: string): string;
  view?(path: string): string;
  commit?(hash: string): string;
}

/** From `editUrl`, or else from the catalogue's own `origin` when that is on GitLab or GitHub. */
export function sourceLinks({ config, dir }: Catalogue): SourceLinks {
  const folder = config.editUrl ?? editUrlOfOrigin(dir);
  if (!folder) return {};
  const edit = (path: string): string => new URL(encodePath(path), folder.replace(/\/?$/, "/")).href;
  if (!folder.includes("/edit/")) return { edit };
  return {
    edit,
    view: (path) => edit(path).replace("/edit/", "/blob/"),
    commit: (hash) => folder.replace(/\/edit\/.*/, `/commit/${hash}`),
  };
}

function editUrlOfOrigin(dir: string): string | undefined {
  const origin = findOrigin(dir);
  if (!origin || !/gitlab|github/i.test(origin.host)) return undefined;
  const edit = /github/i.test(origin.host) ? "edit" : "-/edit";
  return `https://${origin.host}/${encodePath(posix.join(origin.project, edit, origin.branch, origin.prefix))}`;
}
