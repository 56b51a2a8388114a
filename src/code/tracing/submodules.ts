/** A submodule is a repository of its own, of which each commit of the outer one names a commit. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findRepository, resolveCommit } from "../../base/git/repository.ts";
import { tryGit } from "../../base/git/run.ts";
import type { Checkout } from "./checkout.ts";

/** The submodule at `folder` with the commit that the outer `commit` has there. Undefined unless that is at hand. */
export function openSubmodule(
  { top, repository, cache }: Checkout,
  folder: string,
  commit: string,
): { checkout: Checkout; commit: string } | undefined {
  const inner = join(top, folder);
  const named = existsSync(join(inner, ".git")) && tryGit(top, ["rev-parse", "--verify", `${commit}:${folder}`]);
  const found = named && resolveCommit(inner, named);
  const clone = found && findRepository(inner);
  const whole = { ...repository, root: undefined, topLevel: [] };
  return clone ? { checkout: { ...clone, cache, repository: whole }, commit: found } : undefined;
}
