import { posix } from "node:path";
import { findOrigin } from "../../base/git/origin.ts";
import { findRepository } from "../../base/git/repository.ts";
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
}

/** From `editUrl`, or else from the catalogue's own `origin` when that is on GitLab or GitHub. */
export function sourceLinks({ config, dir }: Catalogue): SourceLinks {
  const folder = config.editUrl ?? editUrlOfOrigin(dir);
  if (!folder) return {};
  const edit = (path: string): string => new URL(encodePath(path), folder.replace(/\/?$/, "/")).href;
  if (!folder.includes("/edit/")) return { folder, edit };
  return {
    folder,
    project: folder.replace(/(?:\/-)?\/edit\/.*/, ""),
    edit,
    view: (path) => edit(path).replace("/edit/", "/blob/"),
    commit: (hash) => folder.replace(/\/edit\/.*/, `/commit/${hash}`),
  };
}

function editUrlOfOrigin(dir: string): string | undefined {
  const origin = findOrigin(dir);
  const host = origin && /gitlab|github/.exec(new URL(origin.url).host)?.[0];
  if (!origin || !host) return undefined;
  const folder = posix.join(host === "github" ? "edit" : "-/edit", origin.branch, findRepository(dir)?.prefix ?? "");
  return `${origin.url}/${encodePath(folder)}`;
}
