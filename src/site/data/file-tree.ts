/** The cited files as a tree of folders, with counts. */
import { groupBy } from "../../catalogue/model/group.ts";
import { compareIds } from "../../catalogue/model/ids.ts";
import { isOpenIn } from "../../catalogue/query/rows.ts";
import type { Site } from "../site.ts";
import type { FilePage } from "./cited-files.ts";
import { OPEN, type Tally, tallyOf } from "./tally.ts";

export interface TreeNode {
  /** A folder's ends in a slash, and takes in any folders that hold nothing but it. */
  name: string;
  /** The number of all its findings, and the address of their list. */
  total: number;
  href: string;
  open: Tally;
  /** A file has none. */
  children?: TreeNode[];
}

export function fileTree({ table, at, citedFiles }: Site): TreeNode[] {
  const rowById = new Map(table.rows.map((row) => [row.id, row]));

  const fileNode = ({ key, table }: FilePage, parent: string): TreeNode => {
    const href = at.file(key);
    return { name: key.slice(parent.length), total: table.rows.length, href, open: tallyOf(table, href, OPEN) };
  };
  const folderNode = (files: FilePage[], parent: string): TreeNode => {
    const path = commonFolder(files.map(({ key }) => key));
    const all = new Set(files.flatMap(({ table }) => table.rows.flatMap(({ id }) => rowById.get(id) ?? [])));
    return {
      name: path.slice(parent.length),
      total: all.size,
      href: at.table({ path }),
      open: { list: at.home, filter: { ...OPEN, path }, rows: [...all].filter(({ values }) => isOpenIn(values)) },
      children: nodesIn(path, files),
    };
  };
  const nodesIn = (path: string, files: FilePage[]): TreeNode[] => {
    const byFolder = groupBy(files, ({ key }) => key.slice(path.length, key.indexOf("/", path.length) + 1));
    const folders = [...byFolder].flatMap(([name, inner]) => (name ? folderNode(inner, path) : []));
    return [...folders, ...(byFolder.get("") ?? []).map((file) => fileNode(file, path))];
  };
  const sorted = [...citedFiles.values()].sort((a, b) => compareIds(a.key, b.key));
  return nodesIn("", sorted);
}

function commonFolder(keys: string[]): string {
  let folder = keys[0]?.replace(/[^/]*$/, "") ?? "";
  while (!keys.every((key) => key.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}
