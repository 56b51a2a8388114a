/** Architecture decision records, as adr-tools, MADR and log4brains keep them: a markdown file each. */
import { readdirSync } from "node:fs";
import { basename, dirname, join, parse, resolve, sep } from "node:path";
import { readDate } from "../../../schema/date.ts";
import { isMapping } from "../../../schema/values.ts";
import type { Span } from "../../base/text/diagnostic.ts";
import { applySplices } from "../../base/text/splice.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { readRestriction } from "../pipeline/confidential.ts";
import { type Draft, type Fields, type Format, type Guess, type Run, unsure } from "../pipeline/draft.ts";
import { readDecisionStatus } from "../tables/decision-status.ts";
import { askAboutValues, type Unknown } from "../tables/questions.ts";
import { readDay } from "../tables/words/date.ts";
import { type AdrDocument, readAdr } from "./adr/document.ts";
import { type Adr, relationsIn } from "./adr/relations.ts";
import { plainText } from "./markdown/text.ts";

/** `0007-use-queues`, `adr-007-use-queues`, `20201016-use-queues` or `2020-10-16-use-queues`. */
const FILE_NAME = /^(?:(?:adr|dr|decision)[-_ ]?)?(\d{4}-\d{2}-\d{2}(?!\d)|\d+)(?:[-_. ]+(.*))?$/i;
/** A table's column of ids or severities. */
const REGISTER = /^\| *\**(?:(?:\w+ )?id|#)\** *\||\| ?\**(?:severity|sev|priority)\** *\|/im;
const RELATION = /^(?:supersedes|amends|(?!decided|approved|reviewed).* by)$/;
const LONGEST_SLUG = 100;
/** Frontmatter that only arranges a documentation site. */
const NAVIGATION = /^(?:id|parent|grand_parent|nav_\w+|has_children|layout|permalink|sidebar_\w+)$/;

interface AdrRun extends Run {
  adrs: Adr[];
  unknowns: Unknown[];
}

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
    const unread = [...groupBy(adrs, ({ folder }) => folder).values()].flatMap(findOthers);
    const run: AdrRun = { ...context, adrs: [...adrs, ...unread], notes: [], unknowns: [] };
    const drafts = sources.map((source, index) => readDecision(readAdr(source), adrs[index] as Adr, run));
    for (const draft of drafts) draft.neighbours = unread.filter(({ folder }) => folder === draft.folder);
    return [{ drafts, notes: run.notes, questions: askAboutValues(adrs[0]?.folder ?? "", run.unknowns, context) }];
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

/** The other numbered files in the folder of these. */
function findOthers(read: Adr[]): Adr[] {
  const [{ folder, prefix }] = read as [Adr];
  const ids = new Set(read.map(({ id }) => id));
  const others = readdirSync(folder).filter((name) => name.endsWith(".md"));
  return others.map((name) => nameAdr(join(folder, name), prefix)).filter(({ id }) => id && !ids.has(id));
}

function titleOf(file: string, { title, entries }: AdrDocument): string {
  const typed = String(title?.name ?? entries.find(({ key }) => key === "title")?.value ?? "");
  const fromName = (FILE_NAME.exec(nameOf(file))?.[2] ?? nameOf(file)).replace(/[-_]/g, " ");
  return typed.replace(/^(?:\[?ADR[ -]?#?\d+\]?(?:[.:]| [—–-])?|\d+(?:[.:]| [—–-])) +/i, "") || fromName;
}

function wordsOf(value: unknown): { typed: string; text: string } {
  const typed = isMapping(value) ? JSON.stringify(value) : [value].flat().join(", ");
  return { typed, text: plainText(typed, { addresses: false }) };
}

function readDecision(document: AdrDocument, own: Adr, run: AdrRun): Draft {
  const { number: _, file, ...names } = own;
  const { markdown, entries, labelled, relations } = document;
  const { catalogue, options } = run;
  const origin = { file, line: 1 };
  const stated: Fields = { title: titleOf(file, document) };
  const derived: Fields = {};
  const guesses: Guess[] = [];
  const confidentiality = labelled.flatMap(({ key, value }) => readRestriction(key, wordsOf(value).text, run) ?? []);
  const keep = (key: string, value: unknown): unknown =>
    Object.assign(stated, { extra: { ...stated.extra, [key]: value } });
  const deriveDate = (words = ""): void => {
    const reading = readDate(words);
    if ("date" in reading) derived.date = reading.date;
  };
  /** What the fields now hold in full, and would only go stale in the body. */
  const moved: (Span | undefined)[] = [document.title?.heading];

  for (const { key, value, span } of entries) {
    const { typed, text } = wordsOf(value);
    const status = key === "status" ? readDecisionStatus(catalogue.config, text, options.status) : undefined;
    const date = key === "date" ? readDay(text, origin, options.dateOrder) : undefined;
    if (key === "status") relations.push(typed);
    if (key === "status" && (!status || status.isNew)) run.unknowns.push({ field: "status", type: "decision", text });
    if (date || key === "tags" || (status && !status.words)) moved.push(span);

    if (status) {
      stated.status ??= status.status;
      // "Accepted (2026-03-01)" dates the decision, where "Superseded 2026-03-01" dates its end.
      if (status.status !== "superseded") deriveDate(/\d{4}-\d\d-\d\d/.exec(text)?.[0]);
      if (status.words && !span && !markdown.includes(typed)) keep("Original status", text);
    } else if (date) stated.date ??= date;
    else if (key === "tags")
      stated.tags = text.split(text.includes(",") || Array.isArray(value) ? /, */ : / +/).filter(Boolean);
    else if (RELATION.test(key)) relations.push(...[value].flat().map((each) => `${key} ${each}`));
    else if (!NAVIGATION.test(key) && !(key === "title" && text.endsWith(stated.title ?? ""))) {
      keep(key, value);
      if (key === "status") guesses.push({ kind: "unclear-status", words: text });
      if (key === "date") run.notes.push(unsure(origin, `"${text}" is not a date, so it was kept in extra.`));
    }
  }
  const day = FILE_NAME.exec(nameOf(file))?.[1] ?? "";
  if (day.length >= 8) deriveDate(day);

  const all = relations.flatMap((text) => relationsIn(text, own, run.adrs));
  const links = [...new Map(all.map((link) => [JSON.stringify(link), link])).values()];
  if (links.some(({ field, inverse }) => field === "supersedes" && inverse)) stated.status = "superseded";
  const removals = moved.flatMap((span) => (span ? { ...span, text: "" } : []));
  const body = applySplices(markdown, removals);
  const defaults: Fields = { status: "accepted", imported: true };
  return { ...names, origin, type: "decision", stated, derived, defaults, body, links, guesses, confidentiality };
}
