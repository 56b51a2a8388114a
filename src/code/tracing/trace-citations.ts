/** From citations to the ranges that they mean at their pins, and on to one commit. */
import { rememberEach } from "../../base/cache/cache.ts";
import { lookUpObjects } from "../../base/git/objects.ts";
import { type Citation, formatCitation } from "../../catalogue/model/cite.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { isShortName, toCitedPath, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { describeCheckout, shortHash } from "./checkout.ts";
import { openSubmodule } from "./submodules.ts";
import { compareWith, endsInPath, filesMeant, openTarget, submoduleOf, type Target } from "./target.ts";
import { type CodeRange, type Pinned, PLACES, type Trace, traceRanges, unknown } from "./trace.ts";

/** `place` is where the lines are at the pin, if the citation's own numbers are of another commit. */
type Request = Pinned<{ citation: Citation; place?: CodeRange }>;

/** One trace for each request, in order, through a fixed number of git processes. */
export function traceCitations(target: Target, requests: readonly Request[]): Trace[] {
  const { repository } = target.checkout;
  const byFolder = groupBy(requests, ({ citation }) =>
    submoduleOf(target, toRepositoryPath(repository, citation.path)),
  );
  const traces = new Map<Request, Trace | undefined>();
  for (const [folder, own] of byFolder) {
    const found = folder === undefined ? traceInRepository(target, own) : traceInSubmodule(target, folder, own);
    for (const [index, request] of own.entries()) traces.set(request, found[index]);
  }
  return requests.map((request) => traces.get(request) as Trace);
}

/** From the submodule's commit at each pin to its commit at the target. */
function traceInSubmodule({ checkout, commit }: Target, folder: string, requests: readonly Request[]): Trace[] {
  const now = openSubmodule(checkout, folder, commit);
  const pins = new Map(
    [...new Set(requests.map(({ pin }) => pin))].map((pin) => [pin, openSubmodule(checkout, folder, pin)]),
  );
  const inner = requests.flatMap(({ pin, citation }) => {
    const path = toRepositoryPath(checkout.repository, citation.path).slice(folder.length + 1);
    const then = pins.get(pin);
    return then ? { pin: then.commit, citation: { ...citation, path } } : [];
  });
  const traces = (now ? traceCitations(openTarget(now.checkout, now.commit), inner) : []).values();

  const outer = (range?: CodeRange): CodeRange | undefined => range && { ...range, path: `${folder}/${range.path}` };
  const reason = `The submodule ${folder} is not checked out with its history. Run \`git submodule update --init\`.`;
  return requests.map(({ pin }) => {
    const trace = pins.get(pin) && traces.next().value;
    if (!trace) return { ...unknown(reason), lacks: "clone" };
    return { ...trace, from: outer(trace.from), to: outer(trace.to), near: outer(trace.near) };
  });
}

function traceInRepository(target: Target, requests: readonly Request[]): Trace[] {
  return rememberEach(target.checkout.cache, requests, {
    name: "traces",
    inputs: [target.commit, describeCheckout(target.checkout)],
    keyOf: ({ pin, place, citation }) => `${pin} ${place && formatCitation(place)} ${formatCitation(citation)}`,
    compute: (missing) => traceUncached(target, missing),
  });
}

function traceUncached(target: Target, requests: readonly Request[]): Trace[] {
  const origins = findAtPins(target, requests);
  const found = origins.filter((origin) => "pin" in origin);
  const traces = traceRanges(target, found);
  return origins.map((origin, index) => {
    const trace = "pin" in origin ? (traces.get(origin) as Trace) : origin;
    const { citation, place } = requests[index] as Request;
    return place ? comparedWithCitation(trace, citation) : trace;
  });
}

/** Whether lines have moved is a question about the numbers that the record holds. */
function comparedWithCitation(trace: Trace, { path, start }: Citation): Trace {
  const { to } = trace;
  if (!to) return trace;
  const isSameFile = endsInPath(to.path, path);
  if (isSameFile) return { ...trace, ...(to.start === start ? PLACES.same : PLACES.shifted) };
  return trace.state === "moved" ? trace : { ...trace, ...PLACES.renamed };
}

/** The range that each citation means at its pin, or why there is none. */
function findAtPins(target: Target, requests: readonly Request[]) {
  const { repository, top } = target.checkout;
  const wanted = requests.map(({ citation, pin, place }) => {
    const path = toRepositoryPath(repository, citation.path);
    return {
      citation,
      pin,
      place,
      path,
      name: place || isShortName(repository, citation.path) ? "" : `${pin}:${path}`,
    };
  });
  const names = wanted.map(({ name }) => name);
  const objects = lookUpObjects(top, names.filter(Boolean));
  const pinsToSearch = wanted.filter(({ name, place }) => !place && !objects.has(name)).map(({ pin }) => pin);
  compareWith(target, pinsToSearch);

  return wanted.map(({ citation, pin, place, path, name }): Pinned<{ from: CodeRange }> | Trace => {
    if (place) return { pin, from: place };
    const blob = objects.get(name)?.hash;
    const files = blob ? [{ path, blob }] : filesMeant(target, pin, citation.path);
    if (!files[0]) return unknown(`There is no ${path} at ${shortHash(pin)}.`);
    if (files.length === 1) return { pin, from: { ...files[0], start: citation.start, end: citation.end } };
    const examples = files.slice(0, 2).map((file) => toCitedPath(repository, file.path));
    return unknown(`The path fits ${files.length} files, such as ${examples.join(" and ")}. Write it in full.`);
  });
}
