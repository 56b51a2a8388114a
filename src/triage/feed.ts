/** The catalogue's changes as an Atom feed (RFC 4287). */
import { createHash } from "node:crypto";
import { toXml } from "xast-util-to-xml";
import { type Child, x } from "xastscript";
import { derive } from "../base/cache/cache.ts";
import type { Commit } from "../base/git/log.ts";
import { withoutBackticks } from "../base/text/plain-text.ts";
import { dayOf, weekOf } from "../catalogue/history/calendar.ts";
import { compareVersions, type RecordEdit } from "../catalogue/history/changes.ts";
import type { History } from "../catalogue/history/history.ts";
import type { Version } from "../catalogue/history/versions.ts";
import { readEvidence } from "../catalogue/model/evidence.ts";
import { type Catalogue, findRecord, type Runtime } from "../catalogue/model/model.ts";
import { stateOn } from "../catalogue/model/on-runtime.ts";
import { placeFinding } from "../catalogue/model/placement.ts";
import { describeImport, EVENT_TITLES, eventsOf, importsIn } from "./events.ts";

const MOST_ENTRIES = 100;
/** All but the production `Char` of XML 1.0. Not even a reference may stand for one of these. */
const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
const HEADLINES = { ...EVENT_TITLES, decision: "New decision", decided: "Decision" };

export interface FeedOptions {
  /** The address of the site's first page, and of the feed itself. Without a known host, each is a path. */
  home: string;
  self: string;
  today: string;
  runtime?: Runtime;
}

type XmlElement = Extract<Child, { type: "element" }>;

interface FeedEdit extends RecordEdit {
  /** Set where a finding reaches or leaves the runtime, which would otherwise read as new or removed. */
  headline?: string;
}

interface Entry {
  commit: Commit;
  /** Tells it from the commit's other entries. */
  key: string;
  title: string;
  text: string;
  /** Under the site's first page. */
  page: string;
}

export function atomFeed(catalogue: Catalogue, history: History, { home, self, today, runtime }: FeedOptions): string {
  const edits = runtime ? history.edits.flatMap((edit) => seenFrom(catalogue, edit, runtime)) : history.edits;
  const entries = entriesOf(catalogue, history, edits)
    .reverse()
    .sort((a, b) => b.commit.time.localeCompare(a.commit.time))
    .slice(0, MOST_ENTRIES);
  const title = [catalogue.config.title, runtime?.label].filter(Boolean).join(": ");

  const feed = x("feed", { xmlns: "http://www.w3.org/2005/Atom" }, [
    element("id", URL.canParse(self) ? self : urn(`${title} ${self}`)),
    element("title", title),
    element("updated", entries[0]?.commit.time ?? `${today}T00:00:00Z`),
    author(title),
    x("link", { rel: "self", href: self }),
    x("link", { href: runtime ? `${home}runtimes/${runtime.name}/` : `${home}triage/` }),
    ...entries.map(({ commit, key, title, text, page }) =>
      element("entry", [
        element("id", urn(`${commit.hash} ${key} ${runtime?.name ?? ""}`)),
        element("title", withoutBackticks(title)),
        element("updated", commit.time),
        commit.author ? author(commit.author) : undefined,
        x("link", { href: home + page }),
        element("summary", withoutBackticks(text)),
      ]),
    ),
  ]);
  // XML forbids "]]>" in text, and toXml lets it through.
  const xml = toXml(feed, { closeEmptyElements: true }).replace(NOT_XML, "\uFFFD").replaceAll("]]>", "]]&gt;");
  return `<?xml version="1.0" encoding="utf-8"?>\n${xml}\n`;
}

/** `x` would take a first child for the attributes. */
function element(name: string, content: Child): XmlElement {
  return x(name, {}, content);
}

function author(name: string): XmlElement {
  return element("author", element("name", name));
}

function entriesOf(catalogue: Catalogue, { config }: History, edits: FeedEdit[]): Entry[] {
  const weekPage = ({ time }: Commit): string => `triage/${weekOf(dayOf(time))}/`;
  const imports = importsIn(edits).flatMap(({ commit, ...counts }) =>
    commit
      ? [{ commit, key: "import", title: describeImport(counts), text: commit.subject, page: weekPage(commit) }]
      : [],
  );
  const events = edits.flatMap((edit) => {
    const { id, commit, before, after } = edit;
    const items = eventsOf(config, edit).filter(({ kind }) => kind !== "other");
    if (!commit || !items[0]) return [];
    const headline = edit.headline ?? items.map(({ kind }) => HEADLINES[kind]).join(", ");
    const title = `${headline}: ${id} ${items[0].title}`;
    const text = items.map(({ detail }) => detail).join("; ");
    const page = findRecord(catalogue, id) ? `${id}/` : weekPage(commit);
    // The id that it had then, so that a renumbering doesn't make old entries unread again.
    return [{ commit, key: (after ?? before)?.id ?? id, title, text, page }];
  });
  return [...imports, ...events];
}

/** An edit as one runtime sees it: that of a finding which has only its fields there. */
function seenFrom(catalogue: Catalogue, edit: RecordEdit, { name, label }: Runtime): FeedEdit[] {
  const [before, after] = [edit.before, edit.after].map((version) => versionOn(catalogue, version, name));
  if (!before && !after) return [];
  const seen = { ...edit, before, after, changes: compareVersions(before, after) };
  if (!before && edit.before) return [{ ...seen, headline: `Now on ${label}` }];
  return [!after && edit.after ? { ...seen, headline: `No longer on ${label}` } : seen];
}

function versionOn(catalogue: Catalogue, version: Version | undefined, runtime: string): Version | undefined {
  if (version?.type !== "finding") return undefined;
  const evidence = version.runtimes ? [] : derive(catalogue.cache, version.evidence, readEvidence);
  const placed = { ...version, ...placeFinding(catalogue.config, catalogue.runtimes, version, evidence) };
  const state = stateOn(catalogue, placed, runtime);
  return state && { ...version, ...state.fields, runtimes: undefined, byRuntime: {} };
}

/** A permanent name that holds no address, so that entries stay read when the site moves. */
function urn(name: string): string {
  return `urn:sha1:${createHash("sha1").update(name).digest("hex")}`;
}
