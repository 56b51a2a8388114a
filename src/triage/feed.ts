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
import { groupBy } from "../catalogue/model/group.ts";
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

/** `key` tells it from its commit's other entries, and `page` lies under the site's first page. */
type Entry = Record<"key" | "title" | "text" | "page", string> & { commit: Commit };

/** `x` would take a first child for the attributes. */
const element = (name: string, content: Child): XmlElement => x(name, {}, content);
const author = (name: string): XmlElement => element("author", element("name", name));

export function atomFeed(catalogue: Catalogue, history: History, { home, self, today, runtime }: FeedOptions): string {
  const entries = latestEntries(catalogue, history, runtime);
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

/** Newest first. Older commits are not looked at. */
function latestEntries(catalogue: Catalogue, { config, edits }: History, runtime?: Runtime): Entry[] {
  const byCommit = groupBy(edits.toReversed(), ({ commit }) => commit);
  const commits = [...byCommit.keys()].filter((each) => each !== undefined);
  const entries: Entry[] = [];
  for (const commit of commits.sort((a, b) => b.time.localeCompare(a.time))) {
    if (entries.length >= MOST_ENTRIES) break;
    const seen = (byCommit.get(commit) ?? []).flatMap((edit) => seenFrom(catalogue, edit, runtime));
    const weekPage = `triage/${weekOf(dayOf(commit.time))}/`;
    for (const edit of seen) {
      const events = eventsOf(config, edit).filter(({ kind }) => kind !== "other");
      if (!events[0]) continue;
      const { id, before, after, headline = events.map(({ kind }) => HEADLINES[kind]).join(", ") } = edit;
      const [title, text] = [`${headline}: ${id} ${events[0].title}`, events.map(({ detail }) => detail).join("; ")];
      // The id that it had then, so that a renumbering doesn't make old entries unread again.
      const key = (after ?? before)?.id ?? id;
      entries.push({ commit, key, title, text, page: findRecord(catalogue, id) ? `${id}/` : weekPage });
    }
    for (const batch of importsIn(seen))
      entries.push({ commit, key: "import", title: describeImport(batch), text: commit.subject, page: weekPage });
  }
  return entries.slice(0, MOST_ENTRIES);
}

/** An edit as one runtime sees it: that of a finding which has only its fields there. */
function seenFrom(catalogue: Catalogue, edit: RecordEdit, runtime?: Runtime): FeedEdit[] {
  if (!runtime) return [edit];
  const [before, after] = [edit.before, edit.after].map((version) => versionOn(catalogue, version, runtime.name));
  if (!before && !after) return [];
  const seen = { ...edit, before, after, changes: compareVersions(before, after) };
  if (!before && edit.before) return [{ ...seen, headline: `Now on ${runtime.label}` }];
  return [!after && edit.after ? { ...seen, headline: `No longer on ${runtime.label}` } : seen];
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
