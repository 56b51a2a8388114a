/** From citations to the ranges that they mean at their pins, and on to one commit. */
import { rememberEach } from "../../base/cache/cache.ts";
import { lookUpObjects } from "../../base/git/objects.ts";
import { type Citation, formatCitation } from "../../catalogue/model/cite.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { isShortName, toCitedPath, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { describeCheckout, shortHash } from "./checkout.ts";
import {
  type CodeRange,
  changesSince,
  endsInPath,
  filesMeant,
  type Origin,
  openSubmodule,
  openTarget,
  submoduleOf,
  type Target,
} from "./target.ts";
import { PLACES, type Trace, traceRanges, unknown } from "./trace.ts";

interface Request {
  citation: Citation;
  /** With none, the numbers are taken as the target's own. */
  pin?: { commit: string };
  /** Where the lines are at the pin, if the citation's own numbers are of another commit. */
  place?: CodeRange;
}

type Pinned = Omit<Request, "pin"> & { pin: string };

/** One trace for each request, in order. They share their git processes. */
export function traceCitations(target: Target, requests: readonly Request[]): Trace[] {
  const { checkout, commit } = target;
  const pinned = requests.map(({ citation, pin, place }) => ({ citation, pin: pin?.commit ?? commit, place }));
  const folderOf = ({ citation }: Pinned) => submoduleOf(target, toRepositoryPath(checkout.repository, citation.path));
  const traces = new Map<Pinned, Trace | undefined>();
  for (const [folder, own] of groupBy(pinned, folderOf)) {
    const found = folder === undefined ? traceInRepository(target, own) : traceInSubmodule(target, folder, own);
    for (const [index, request] of own.entries()) traces.set(request, found[index]);
  }
  return pinned.map((request) => traces.get(request) as Trace);
}

/** From the submodule's commit at each pin to its commit at the target. */
function traceInSubmodule({ checkout, commit }: Target, folder: string, requests: readonly Pinned[]): Trace[] {
  const commits = new Set([commit, ...requests.map(({ pin }) => pin)]);
  const opened = new Map(Array.from(commits, (each) => [each, openSubmodule(checkout, folder, each)]));
  const inner = requests.map(({ pin, citation }) => {
    const path = toRepositoryPath(checkout.repository, citation.path).slice(folder.length + 1);
    return { pin: opened.get(pin), citation: { ...citation, path } };
  });
  const now = opened.get(commit);
  const traces = now ? traceCitations(openTarget(now.checkout, now.commit), inner) : [];

  const outer = (range?: CodeRange): CodeRange | undefined => range && { ...range, path: `${folder}/${range.path}` };
  const reason = `The submodule ${folder} is not checked out with its history. Run \`git submodule update --init\`.`;
  return inner.map(({ pin }, index) => {
    const trace = pin && traces[index];
    if (!trace) return { ...unknown(reason), lacks: "clone" };
    return { ...trace, from: outer(trace.from), to: outer(trace.to), near: outer(trace.near) };
  });
}

function traceInRepository(target: Target, requests: readonly Pinned[]): Trace[] {
  return rememberEach(target.checkout.cache, requests, {
    name: "traces",
    inputs: [target.commit, describeCheckout(target.checkout)],
    keyOf: ({ pin, place, citation }) => `${pin} ${place && formatCitation(place)} ${formatCitation(citation)}`,
    compute(missing) {
      const origins = findAtPins(target, missing);
      const found = origins.filter((origin) => typeof origin !== "string");
      const traces = traceRanges(target, found).values();
      return missing.map(({ citation, place }, index) => {
        const origin = origins[index];
        const trace = typeof origin === "string" ? unknown(origin) : (traces.next().value as Trace);
        return place ? comparedWithCitation(trace, citation) : trace;
      });
    },
  });
}

/** Whether lines have moved is a question about the numbers that the record holds. */
function comparedWithCitation(trace: Trace, { path, start }: Citation): Trace {
  const { to } = trace;
  if (to && endsInPath(to.path, path)) return { ...trace, ...(to.start === start ? PLACES.same : PLACES.shifted) };
  return trace.state === "intact" ? { ...trace, ...PLACES.renamed } : trace;
}

/** The range that each citation means at its pin, or why there is none. */
function findAtPins(target: Target, requests: readonly Pinned[]): (Origin | string)[] {
  const { repository, top } = target.checkout;
  const nameOf = ({ pin, place, citation: { path } }: Pinned): string =>
    place || isShortName(repository, path) ? "" : `${pin}:${toRepositoryPath(repository, path)}`;
  const objects = lookUpObjects(top, requests.map(nameOf));
  const toSearch = requests.filter((request) => !request.place && !objects.has(nameOf(request)));
  // `filesMeant` would compare their pins one at a time.
  changesSince(target, toSearch);

  return requests.map((request) => {
    const { citation, pin, place } = request;
    if (place) return { pin, from: place };
    const [path, blob] = [toRepositoryPath(repository, citation.path), objects.get(nameOf(request))?.hash];
    const files = blob ? [{ path, blob }] : filesMeant(target, pin, citation.path);
    if (!files[0]) return `There is no ${path} at ${shortHash(pin)}.`;
    if (files.length === 1) return { pin, from: { ...files[0], start: citation.start, end: citation.end } };
    const examples = files.slice(0, 2).map((file) => toCitedPath(repository, file.path));
    return `The path fits ${files.length} files, such as ${examples.join(" and ")}. Write it in full.`;
  });
}
