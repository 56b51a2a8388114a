import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { git, tryGit } from "./run.ts";

/**
 * What can change git's account of a commit while its hash stays: where a shallow clone ends, grafts, replaced objects,
 * and the mailmap that gives authors their names.
 */
export function describeView(top: string): string[] {
  const questions = ["--git-path", "shallow", "--git-path", "info/grafts", "--glob=refs/replace"];
  const [shallow, grafts, ...replacements] = git(top, ["rev-parse", ...questions])
    .toString()
    .split("\n");
  const settings = tryGit(top, ["config", "--type=path", "--get-regexp", "^mailmap\\."]) ?? "";
  const valuesOf = (name: string): string[] =>
    settings.split("\n").flatMap((line) => (line.startsWith(`${name} `) ? line.slice(name.length + 1) : []));
  const read = (path = ""): string => {
    const file = resolve(top, path);
    return existsSync(file) && statSync(file).isFile() ? readFileSync(file, "utf8") : "";
  };
  return [
    ...[shallow, grafts, ".mailmap", ...valuesOf("mailmap.file")].map(read),
    ...valuesOf("mailmap.blob").map((name) => tryGit(top, ["rev-parse", "--verify", "--end-of-options", name]) ?? ""),
    ...replacements,
  ];
}
