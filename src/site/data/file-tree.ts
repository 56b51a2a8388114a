/** The cited files as a tree of folders, with counts. */
import { groupBy } from "../../catalogue/model/group.ts";
import { compareIds } from "../../catalogue/model/ids.ts";
import { type Filter, withFilter } from "../../catalogue/query/filter.ts";
import { isOpenIn } from "../../catalogue/query/rows.ts";
import type { Site } from "../site.ts";
import type { FilePage } from "./cited-files.ts";
import { OPEN, type Tally, type TallyLine, tallyOf } from "./tally.ts";

export interface TreeNode {
  /** A folder's ends in a slash, and takes in any folders that hold nothing but it. */
  name: string;
  /** All its findings. */
  all: { count: number; href: string };
  open: Tally;
  /** A file has none. */
  children: TreeNode[];
}

export function fileTree({ table, at, citedFiles }: Site): TreeNode[] {
  const rowById = new Map(table.rows.map((row) => [row.id, row]));

  const fileNode = (key: string, name: string): TreeNode => {
    const own = citedFiles.get(key)?.table ?? table;
    return {
      name,
      all: { count: own.rows.length, href: at.file(key) },
      open: tallyOf(own, at.file(key), OPEN),
      children: [],
    };
  };
  const folderNode = (keys: string[], parent: string): TreeNode => {
    const path = commonFolder(keys);
    const ids = new Set(keys.flatMap((key) => citedFiles.get(key)?.table.rows.map(({ id }) => id) ?? []));
    const rows = [...ids].flatMap((id) => rowById.get(id) ?? []);
    const open = rows.filter(({ values }) => isOpenIn(values));
    return {
      name: path.slice(parent.length),
      all: { count: rows.length, href: withFilter(at.home, { path }) },
      open: tallyOf(table, at.home, { ...OPEN, path }, open),
      children: nodesIn(path, keys),
    };
  };
  const nodesIn = (path: string, keys: string[]): TreeNode[] => {
    const byFolder = groupBy(keys, (key) => key.slice(path.length, key.indexOf("/", path.length) + 1));
    const files = byFolder.get("") ?? [];
    byFolder.delete("");
    return [
      ...[...byFolder.values()].map((inner) => folderNode(inner, path)),
      ...files.map((key) => fileNode(key, key.slice(path.length))),
    ];
  };
  return nodesIn("", [...citedFiles.keys()].sort(compareIds));
}

function commonFolder(keys: string[]): string {
  let folder = keys[0]?.replace(/[^/]*$/, "") ?? "";
  while (!keys.every((key) => key.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

/** A line for each file that `isListed` picks, with the most open findings first. `filter` narrows what is counted. */
export function mostCited(site: Site, isListed: (file: FilePage) => boolean, filter: Filter = OPEN): TallyLine[] {
  return [...site.citedFiles.values()]
    .filter(isListed)
    .map(({ key, table }) => ({
      label: key,
      page: site.at.file(key),
      tally: tallyOf(table, site.at.file(key), filter),
    }))
    .sort((a, b) => b.tally.total - a.tally.total || compareIds(a.label, b.label));
}
