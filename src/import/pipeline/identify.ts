/** Gives each draft its id, and finds the record that it stands for. A record from elsewhere is never taken for it. */
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";
import type { Bases } from "./base.ts";
import { isConfidential } from "./confidential.ts";
import { type Draft, problemAt, quoted, type Run, refusal, skipped } from "./draft.ts";
import {
  contradicts,
  type Earlier,
  findEarlier,
  marksOf,
  matchDeleted,
  matchRows,
  type Row,
  resembles,
} from "./match.ts";
import type { Register } from "./registers.ts";

export interface Identified extends Earlier {
  draft: Draft;
  register: Register;
}

export function identify({ catalogue, options, notes }: Run, bases: Bases, registers: readonly Register[]) {
  const items: Identified[] = [];
  /** The ids that a source uses for one thing and the catalogue for another. */
  const clashes = new Set<string>();
  /** Records whose issues have turned confidential since they were imported. */
  const exposed = new Set<CatalogueRecord>();
  const skip = ({ origin }: Draft, message: string): unknown => notes.push(skipped(origin, message));
  const isWithheld = (draft: Draft): boolean => !options.includeConfidential && isConfidential(draft);
  const withhold = (draft: Draft, earlier: readonly Earlier[]): void => {
    skip(draft, `${draft.id ?? "This issue"} is confidential. Pass --include-confidential to import it.`);
    for (const { id, record } of earlier) {
      if (record) exposed.add(record);
      // The bases hold its title too. They keep the id, so that an older copy of the source can't bring it back.
      else for (const { records } of bases.values()) if (records[id]) records[id] = {};
    }
  };
  const accept = (item: Identified): unknown => {
    const { id, draft, entry, record, register } = item;
    const advice = `To bring it back, remove its entry from ${register.base.path}.`;
    return entry && !record ? skip(draft, `${id} was deleted from the catalogue. ${advice}`) : items.push(item);
  };

  const claims = claimIds(catalogue, registers);
  for (const [key, { isSame, ...item }] of claims) {
    const { id, draft, record, register } = item;
    // However it was reworded, it may be the issue that this file brought in under that id.
    const wasHere = bases.get(register.base.source)?.records[id];
    if (isWithheld(draft)) withhold(draft, isSame || wasHere ? [item] : []);
    else if (record && !isSame) {
      const advice = record.imported
        ? `For another tracker's issues, pass another --prefix. If it is that finding, give ${id} the row's title.`
        : `Run \`findings renumber ${record.id} --no-alias\`, or give the row another id.`;
      clashes.add(key);
      skip(draft, `${id}: the catalogue has that id for ${quoted(record.title)}. ${advice}`);
    } else accept(item);
  }

  const taken = new Set(claims.keys());
  const nextId = numbering([
    ...catalogue.index.keys(),
    ...taken,
    ...registers.flatMap(({ base }) => Object.keys(base.records)),
  ]);
  for (const register of registers) {
    const rows = register.rows.filter(({ draft }) => !draft.id);
    const findMatches = rows[0]?.draft.author === "scan" ? matchDeleted : matchRows;
    const matches = findMatches(rows, rows[0] ? findUnclaimed(catalogue, register, taken) : []);
    for (const row of rows) {
      const { draft } = row;
      const match = matches.get(row);
      if (isWithheld(draft)) withhold(draft, [match ?? []].flat());
      else if (Array.isArray(match)) {
        const ids = match.map(({ id }) => id).join(", ");
        skip(draft, `Its title is that of ${ids}, and nothing shows which it is. Give the row an id.`);
      } else {
        accept({ ...(match ?? { id: nextId(draft.prefix) }), draft, register });
        if (match) taken.add(match.id.toLowerCase());
      }
    }
  }
  return { items, clashes, exposed };
}

/** The rows that bring an id, by that id in lower case. `isSame` says whether the record that has it is theirs. */
function claimIds(catalogue: Catalogue, registers: readonly Register[]): Map<string, Identified & { isSame: boolean }> {
  const claims: ReturnType<typeof claimIds> = new Map();
  const repeats: Diagnostic[] = [];
  for (const register of registers) {
    dropShiftedNumbers(catalogue, register);
    const isSame = sameRecordTest(register);
    for (const row of register.rows.filter(({ draft }) => draft.id)) {
      const { draft } = row;
      const own = findEarlier(catalogue, register.base, draft.id);
      const spare = findEarlier(catalogue, register.base, draft.spareId);
      const needsSpare = spare.id && (spare.entry || claims.has(own.id.toLowerCase()) || !isSame(row, own));
      const earlier = needsSpare ? spare : own;
      const other = claims.get(earlier.id.toLowerCase())?.draft.origin;
      const isRow = other?.file === draft.origin.file && draft.prefix;
      const way = isRow ? ", or pass this row's title to --include-section, which gives it a new id" : "";
      const message = `${earlier.id} is also the id at ${other?.file}:${other?.line}. Change one of them${way}.`;
      if (other) repeats.push(problemAt(draft.origin, message));
      claims.set(earlier.id.toLowerCase(), { ...earlier, draft, register, isSame: isSame(row, earlier) });
    }
  }
  if (repeats.length > 0) throw refusal(repeats);
  return claims;
}

/** What a row with no id may be: this source's records, and imported ones that no base knows. */
function findUnclaimed(catalogue: Catalogue, { base, foreign }: Register, taken: ReadonlySet<string>): Earlier[] {
  const orphans = catalogue.records.filter(({ id, imported }) => imported && !foreign.has(id));
  const ids = new Set([...Object.keys(base.records), ...orphans.map(({ id }) => id)]);
  return [...ids].filter((id) => !taken.has(id.toLowerCase())).map((id) => findEarlier(catalogue, base, id));
}

/** Whether a row is the record that has its id. */
function sameRecordTest({ rows, base, isFamiliar, foreign }: Register): (row: Row, earlier: Earlier) => boolean {
  const titles = new Map(rows.map(({ draft, values }) => [draft.id, values.title]));
  // Ids that a formula counts, or a column that was sorted by itself, leave titles under other ids.
  const displaced = Object.entries(base.records).filter(([id, { title }]) => titles.get(id) !== title);
  const moved = new Set(displaced.map(([, { title }]) => title));
  return (row, earlier) => {
    const { record, entry } = earlier;
    const { author, spareId } = row.draft;
    if (!record || author === "scan") return true;
    if (row.values.title !== entry?.title && moved.has(row.values.title)) return false;
    // Many folders of ADRs open with the same one.
    if (!entry && foreign.has(record.id) && author !== "export")
      return !spareId && resembles(row, earlier) && !contradicts(row, earlier);
    const isOwn = entry || record.imported || author === "export";
    return resembles(row, earlier) || Boolean(isFamiliar && isOwn && !contradicts(row, earlier));
  };
}

/** A list is renumbered when a row comes or goes. A row whose number may have been another's is then known by its words. */
function dropShiftedNumbers(catalogue: Catalogue, { rows, base }: Register): void {
  const byTitle = groupBy(Object.values(base.records), ({ title }) => title);
  const changed = rows.filter(({ draft, values }) => {
    if (!draft.isOrdinal) return false;
    const { entry = {} } = findEarlier(catalogue, base, draft.id);
    const isUnique = byTitle.get(values.title)?.length === 1;
    return isUnique ? entry.title !== values.title : marksOf(entry).join() !== marksOf(values).join();
  });
  const isRenumbered = changed.some(({ values }) => byTitle.has(values.title));
  for (const row of changed) {
    const earlier = findEarlier(catalogue, base, row.draft.id);
    if (isRenumbered || (earlier.entry && !resembles(row, earlier))) row.draft.id = undefined;
  }
}

/** Hands out the number after the highest in use, with as many digits. */
function numbering(used: readonly string[]): (prefix: string) => string {
  const last = new Map<string, string>();
  for (const id of used) {
    const [, prefix, digits] = /^(.*)-(\d{1,7})$/.exec(id.toLowerCase()) ?? [];
    if (prefix && digits && Number(digits) > Number(last.get(prefix) ?? -1)) last.set(prefix, digits);
  }
  return (prefix) => {
    const digits = last.get(prefix.toLowerCase()) ?? "0";
    const next = String(Number(digits) + 1).padStart(digits.length, "0");
    last.set(prefix.toLowerCase(), next);
    return `${prefix}-${next}`;
  };
}
