/** What a record's page shows of the code under each evidence item. */
import { addTo, groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import { type Checkout, eachText, SHALLOW_ADVICE } from "../../code/tracing/checkout.ts";
import { citationsOf, type Drift, findDrift, isClosedFinding, isLive } from "../../code/tracing/drift.ts";
import type { DriftState } from "../../code/tracing/trace.ts";

const SHOWN = { lines: 40, characters: 240, citationsInAnItem: 20 };

/** The head of something longer, and how many lines were left out. */
interface Excerpt {
  lines: string[];
  omitted: number;
}

export interface Snippet {
  drift: Drift;
  /** Absent where the finding is closed, since that code is meant to have changed. */
  state?: DriftState;
  /** Only where the repository's source is published. In a diff, each line starts with its sign. */
  code?: Excerpt & { isDiff?: boolean };
}

export interface CitedLines {
  drifts: Drift[];
  /** A record's page asks this, since reading `drifts` would have it rendered again after every commit. */
  hasCode: boolean;
  snippetsOf: Map<Evidence, Snippet[]>;
}

export function gatherCitedLines(
  catalogue: Catalogue,
  checkouts: Checkout[],
  warn?: (message: string) => void,
): CitedLines {
  const isPublishing = Object.values(catalogue.config.repositories).some(({ publishSource }) => publishSource);
  const records = catalogue.records.filter((record) => isPublishing || !isClosedFinding(catalogue, record));
  const drifts = checkouts.length > 0 ? findDrift(catalogue, records, checkouts) : [];
  const followed = drifts.filter(({ state }) => state !== "unknown");
  const code = readCode(followed.filter(({ repository, citation }) => repository.publishSource && citation.start));
  if (drifts.some(lacksHistory)) warn?.(`Some citations could not be followed. ${SHALLOW_ADVICE}`);
  if (isPublishing && code.size === 0)
    warn?.("`publishSource` is on, but no cited lines could be read. `findings drift` tells why.");

  const snippetsOf = new Map<Evidence, Snippet[]>();
  for (const drift of drifts) {
    const state = isLive(catalogue, drift) ? drift.state : undefined;
    const shown = snippetsOf.get(drift.item)?.filter((snippet) => snippet.code).length ?? 0;
    const snippet: Snippet = { drift, state, code: shown < SHOWN.citationsInAnItem ? code.get(drift) : undefined };
    if (snippet.code && state && drift.diff?.length)
      snippet.code = { ...excerpt(drift.diff.map(({ sign, text }) => `${sign} ${text}`)), isDiff: true };
    if (snippet.code || (state && state !== "intact")) addTo(snippetsOf, drift.item, snippet);
  }
  return { drifts, hasCode: drifts.length > 0, snippetsOf };
}

/** Why a record's citations may lack the marks that they deserve. */
export function noticeFor(catalogue: Catalogue, cited: CitedLines, record: CatalogueRecord): string | undefined {
  if (!cited.hasCode && !isClosedFinding(catalogue, record) && citationsOf(catalogue, [record]).length > 0)
    return "This site was built without the cited code, so these lines may have moved or changed.";
  const snippets = record.evidence.flatMap((item) => cited.snippetsOf.get(item) ?? []);
  return snippets.some(({ state, drift }) => state === "unknown" && lacksHistory(drift))
    ? "This site was built from a shallow clone, which lacks the history to follow some of these citations. They may have moved or changed."
    : undefined;
}

const lacksHistory = ({ pin, target }: Drift): boolean => !pin && Boolean(target?.checkout.shallow);

/** Each citation's lines as they are at its pin. */
function readCode(drifts: readonly Drift[]): Map<Drift, Excerpt> {
  const code = new Map<Drift, Excerpt>();
  for (const [checkout, own] of groupBy(drifts, ({ target }) => target?.checkout)) {
    if (!checkout) continue;
    const byBlob = groupBy(own, ({ from }) => from?.blob ?? "");
    for (const [blob, text] of eachText(checkout, byBlob.keys())) {
      const lines = text.split(/\r?\n/);
      for (const drift of byBlob.get(blob) ?? []) {
        const { start = 1, end } = drift.from ?? drift.citation;
        code.set(drift, excerpt(lines.slice(start - 1, end)));
      }
    }
  }
  return code;
}

function excerpt(lines: string[]): Excerpt {
  const shorten = (line: string): string =>
    line.length > SHOWN.characters ? `${line.slice(0, SHOWN.characters)}…` : line;
  return { lines: lines.slice(0, SHOWN.lines).map(shorten), omitted: Math.max(0, lines.length - SHOWN.lines) };
}
