/** Architecture decision records, as adr-tools, MADR and log4brains keep them: a markdown file each. */
import { basename, dirname, parse, resolve, sep } from "node:path";
import { readDate } from "../../../schema/date.ts";
import { isMapping } from "../../../schema/values.ts";
import type { Span } from "../../base/text/diagnostic.ts";
import { isRestriction } from "../pipeline/confidential.ts";
import { type Context, type Draft, type Format, type Note, type Reading, unsure } from "../pipeline/draft.ts";
import { readDecisionStatus } from "../tables/decision-status.ts";
import { roleNamed } from "../tables/names.ts";
import { askAboutValues, type Unknown } from "../tables/questions.ts";
import { readDay } from "../tables/words/date.ts";
import { type AdrDocument, readAdr } from "./adr/document.ts";
import { type Adr, relationsIn } from "./adr/relations.ts";
import { plainText } from "./markdown/text.ts";

/** `0007-use-queues`, `adr-007-use-queues`, `20201016-use-queues` or `2020-10-16-use-queues`. */
const FILE_NAME = /^(?:(?:adr|dr|decision)[-_ ]?)?(\d{4}-\d{2}-\d{2}(?!\d)|\d+)(?:[-_. ]+(.*))?$/i;
/** A table's column of ids or severities. */
const REGISTER = /^\| *\**(?:(?:\w+ )?id|#)\** *\||\| ?\**(?:severity|sev|priority)\** *\|/im;
const LONGEST_SLUG = 100;
/** Frontmatter that only arranges a documentation site. */
const NAVIGATION = /^(?:id|parent|grand_parent|nav_\w+|has_children|layout|permalink|sidebar_\w+)$/;

export const adrFormat: Format = {
  accepts({ file, text }) {
    if (!/\.(?:md|markdown)$/i.test(file)) return false;
    const hasDecision = /^(?:#+ +)?(?:\d\.? )?(?:the )?decisions?(?: outcome)? *$/im.test(text);
    const hasContext = /^(?:#+ +)?(?:\d\.? )?context\b.{0,25}$/im.test(text);
    const status = /^[-*#>| ]{0,9}status\b\W{1,12}(\w+)/im.exec(text)?.[1];
    const isRegister = REGISTER.test(text);
    if (!FILE_NAME.test(nameOf(file))) return hasDecision && (hasContext || Boolean(status)) && !isRegister;
    // Audits and bug reports have numbers and dates for names too.
    const isAmongAdrs = /(?:^|[^a-z])(?:adrs?|decisions?)(?![a-z])/i.test(resolve(file).split(sep).slice(-3).join("/"));
    const isDecided = /^(?:accepted|proposed|super[sc]eded|rejected|deprecated)$/i.test(status ?? "");
    return isRegister ? hasDecision && (hasContext || isDecided) : hasDecision || isDecided || isAmongAdrs;
  },
  read(sources, context) {
    const adrs = sources.map(({ file }) => nameAdr(file, context.options.prefix ?? "ADR"));
    const readings = sources.map((source, index) => readDecision(readAdr(source), adrs[index] as Adr, adrs, context));
    const unknowns = readings.flatMap((reading) => reading.unknowns);
    return [
      ...readings,
      { drafts: [], notes: [], questions: askAboutValues(adrs[0]?.folder ?? "", unknowns, context) },
    ];
  },
};

/** An ADR with a folder of its own is its README or index. */
function nameOf(file: string): string {
  const { name } = parse(file);
  return /^(?:readme|_?index)$/i.test(name) ? basename(dirname(resolve(file))) : name;
}

/** The file's name gives the id, since headings repeat numbers. A date is shared too often to stand alone. */
function nameAdr(file: string, prefix: string): Adr {
  const folder = nameOf(file) === parse(file).name ? dirname(file) : dirname(dirname(file));
  const [, number, words = ""] = FILE_NAME.exec(nameOf(file)) ?? [];
  if (!number) return { file, folder, prefix };

  const letters = words.normalize("NFKD").replace(/\p{M}/gu, "");
  const slug = (letters.match(/[a-z\d]+/gi) ?? []).join("-").slice(0, LONGEST_SLUG).replace(/-$/, "");
  const short = `${prefix}-${number.replaceAll("-", "")}`;
  const long = slug ? `${short}-${slug}` : undefined;
  if (number.length >= 8) return { file, folder, prefix, id: long ?? short };
  return { file, folder, prefix, id: short, spareId: long, number: Number(number) };
}

function titleOf(file: string, { title, entries }: AdrDocument): string {
  const typed = String(title?.text ?? entries.find(({ key }) => key === "title")?.value ?? "");
  const fromName = (FILE_NAME.exec(nameOf(file))?.[2] ?? nameOf(file)).replace(/[-_]/g, " ");
  return typed.replace(/^(?:\[?ADR[ -]?#?\d+\]?(?:[.:]| [—–-])?|\d+(?:[.:]| [—–-])) +/i, "") || fromName;
}

function readDecision(
  document: AdrDocument,
  own: Adr,
  adrs: readonly Adr[],
  context: Context,
): Reading & { unknowns: Unknown[] } {
  const { number: _, file, ...names } = own;
  const origin = { file, line: 1 };
  const stated: Draft["stated"] = { title: titleOf(file, document) };
  const derived: Draft["derived"] = {};
  const defaults: Draft["defaults"] = { status: "accepted", imported: true };
  const guesses: Draft["guesses"] = [];
  const notes: Note[] = [];
  const unknowns: Unknown[] = [];
  const confidentiality: string[] = [];
  const relations = [...document.relations];
  const extra = new Map<string, unknown>();
  /** What the fields now hold in full, and would only go stale in the body. */
  const moved: (Span | undefined)[] = [document.title?.span];

  for (const { key, value, span } of document.entries) {
    const typed = isMapping(value) ? JSON.stringify(value) : [value].flat().join(", ");
    const text = plainText(typed, { addresses: false });
    const status =
      key === "status" ? readDecisionStatus(context.catalogue.config, text, context.options.status) : undefined;
    const date = key === "date" ? readDay(text, origin, context.options.dateOrder) : undefined;
    if (text && roleNamed(key, context)?.role === "confidential") confidentiality.push(text);
    else if (isRestriction(key, text)) confidentiality.push(`${key}: ${text}`);
    if (key === "status") relations.push(typed);
    if (key === "status" && (!status || status.isNew)) unknowns.push({ field: "status", type: "decision", text });
    if (status) {
      stated.status ??= status.status;
      // "Accepted (2026-03-01)" dates the decision, where "Superseded 2026-03-01" dates its end.
      const day = status.status === "superseded" ? undefined : readDate(/\d{4}-\d\d-\d\d/.exec(text)?.[0] ?? "");
      if (day && "date" in day) derived.date = day.date;
      if (!status.words) moved.push(span);
      else if (!span && !document.markdown.includes(typed)) extra.set("Original status", text);
    } else if (date) {
      stated.date ??= date;
      moved.push(span);
    } else if (key === "tags") {
      stated.tags = text.split(text.includes(",") || Array.isArray(value) ? /, */ : / +/).filter(Boolean);
      moved.push(span);
    } else if (/^(?:supersedes|amends)$| by$/.test(key) && !/^(?:decided|approved|reviewed)/.test(key)) {
      relations.push(...[value].flat().map((each) => `${key} ${each}`));
    } else if (!NAVIGATION.test(key) && !(key === "title" && text.endsWith(stated.title ?? ""))) {
      extra.set(key, value);
      if (key === "status") guesses.push({ kind: "unclear-status", words: text });
      if (key === "date") notes.push(unsure(origin, `"${text}" is not a date, so it was kept in extra.`));
    }
  }

  const day = FILE_NAME.exec(nameOf(file))?.[1] ?? "";
  const dayOfName = readDate(day.length >= 8 ? day : "");
  if ("date" in dayOfName) derived.date = dayOfName.date;
  if (extra.size > 0) stated.extra = Object.fromEntries(extra);
  const all = relations.flatMap((text) => relationsIn(text, own, adrs));
  const links = [...new Map(all.map((link) => [JSON.stringify(link), link])).values()];
  if (links.some(({ field, inverse }) => field === "supersedes" && inverse)) stated.status = "superseded";

  const spans = moved.filter((span) => span !== undefined).sort((a, b) => b.from - a.from);
  const body = spans.reduce((text, { from, to }) => text.slice(0, from) + text.slice(to), document.markdown);
  const draft: Draft = { ...names, origin, type: "decision", stated, derived, defaults, body, links, guesses };
  return { drafts: [{ ...draft, confidentiality }], notes, unknowns };
}
