import { ask } from "./run.ts";

/** When each tag was made, in milliseconds since 1970. Empty where there is no repository. */
export function tagTimes(cwd: string): Map<string, number> {
  const listing = ask(cwd, ["for-each-ref", "--format=%(refname:lstrip=2) %(creatordate:unix)", "refs/tags"]) ?? "";
  return new Map([...listing.matchAll(/^(\S+) (\d+)$/gm)].map(([, name = "", time]) => [name, Number(time) * 1000]));
}
