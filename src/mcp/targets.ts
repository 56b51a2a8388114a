/**
 * Which checkout a call is about. A client may start the server in any folder, name its project as a root, and later
 * move into a work tree or send several agents into theirs.
 */
import { isAbsolute, resolve, sep } from "node:path";
import { oneOf } from "../../schema/wording.ts";
import { UsageError } from "../base/text/errors.ts";
import { findFolder } from "../catalogue/load/find-folder.ts";
import { isFolder } from "../catalogue/load/read-files.ts";
import { findProject, hasWorkTrees, inWorkTree, type Settings, type Target, topOf } from "./work-trees.ts";

type Arguments = Record<string, unknown>;
type TargetAt = (path: string) => Target | undefined;

export interface Hints {
  /** The folders that the client has open. */
  roots: readonly string[];
  /** The folder that the call says it is about. */
  checkout?: unknown;
  /** The call's other arguments. */
  given?: Arguments;
  /** A change never goes to a checkout that is only the likeliest. */
  writes?: boolean;
}

export interface Choice extends Target {
  /** Whether an agent could have meant another checkout. */
  hasOthers: boolean;
  /** Whether the call itself said which. */
  isNamed: boolean;
  /** The same, where each relative path that leads from one checkout into another is absolute. */
  given: Arguments;
}

/** The arguments whose paths tell which checkout is meant. One in a title or a description doesn't. */
const CITING = ["path", "evidence", "changes", "fields", "at", "note", "junit"];

/** From each word with a slash to where its path must have ended. A folder's name may hold spaces. */
const PATH = /(?<![^\s=("'`])(?=[^\s=("'`]{0,255}[/\\])(?=(?:file:\/\/)?((?:\w:)?[^:\n=]{1,500}))/g;

export function createChooser(settings: Settings): (hints: Hints) => Choice {
  const { dir, repos } = settings;
  const isFixed = dir !== undefined && isAbsolute(dir);
  /** The checkouts that calls have named since the roots last changed, the latest first. */
  let earlier: { roots: string; named: Target[] } = { roots: "", named: [] };

  return ({ roots, writes, ...call }) => {
    if (earlier.roots !== roots.join()) earlier = { roots: roots.join(), named: [] };
    const open = isFixed ? [] : roots.flatMap((root) => findProject(settings, root) ?? []);
    const defaults = findDefaults(settings, roots, open);
    const known = distinct([...earlier.named.filter(({ top }) => isFolder(top)), ...defaults]);
    const targetAt: TargetAt = (path) => {
      const reached = [...known, ...open].map((project) => inWorkTree(settings, project, path)).find(Boolean);
      const other = reached || isFixed ? undefined : findProject(settings, path);
      if (!other || defaults.length === 0) return reached ?? other;
      throw new UsageError(`${other.top} has a catalogue of its own, which this server was not started for.`);
    };

    const { named, given } = readCall(call, known, targetAt);
    earlier.named = distinct([...named, ...earlier.named]);
    if (named.length === 0 && known.length > 1 && (writes || earlier.named.length === 0))
      throw new UsageError(`It is unclear which checkout you mean. Call again with checkout set to ${topsOf(known)}.`);

    const target = named[0] ?? known[0] ?? { dir: dir ?? findFolder(), home: topOf("."), top: topOf("."), repos };
    const hasOthers = known.length > 1 || hasWorkTrees(settings, target);
    return { ...target, hasOthers, isNamed: named.length > 0, given };
  };
}

/** The checkout that a call names, if any. A relative path says something only where it leads into another one. */
function readCall({ checkout, given = {} }: Omit<Hints, "roots">, known: Target[], targetAt: TargetAt) {
  const stated = typeof checkout === "string" && isAbsolute(checkout) && isFolder(checkout) && targetAt(checkout);
  if (checkout && !stated)
    throw new UsageError(`checkout: "${checkout}" is not the absolute path of a work tree of this project.`);

  const cited = stated ? [stated] : [];
  const prefixOf = (path: string): string => {
    const from = known.find(({ top }) => !isAbsolute(path) && (targetAt(resolve(top, path))?.top ?? top) !== top);
    const target = (from || isAbsolute(path)) && targetAt(resolve(from?.top ?? "", path));
    if (target) cited.push(target);
    return from ? from.top + sep : "";
  };
  const citing = Object.fromEntries(CITING.map((name) => [name, given[name]]));
  const absolute: Arguments = JSON.parse(JSON.stringify(citing), (_, value) =>
    typeof value === "string" ? value.replace(PATH, (_, path) => prefixOf(path)) : value,
  );
  const named = distinct(cited);
  if (named.length > 1) throw new UsageError(`This names ${topsOf(named)}. Give the paths of one checkout.`);
  return { named, given: { ...given, ...absolute } };
}

/** What is meant when a call gives no hint. The project that the server was started for has the first claim. */
function findDefaults(settings: Settings, roots: readonly string[], open: Target[]): Target[] {
  const started = findProject(settings, ".");
  if (!started) return distinct(open);
  const own = roots.flatMap((root) => inWorkTree(settings, started, root) ?? []);
  return distinct([own, open, [started]].find((targets) => targets.length > 0) ?? []);
}

function distinct(targets: Target[]): Target[] {
  return [...new Map(targets.map((target) => [`${target.top}\0${target.dir}`, target])).values()];
}

function topsOf(targets: Target[]): string {
  return oneOf(targets.map(({ top }) => `"${top}"`));
}
