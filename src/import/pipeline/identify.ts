/** Gives each draft its id, and finds the record that it stands for. A record from elsewhere is never taken for it. */
import { firstOf } from "../../../schema/wording.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { areaOf } from "../../catalogue/model/ids.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { pathForRecord } from "../../catalogue/write/edit-record.ts";
import { isConfidential } from "./confidential.ts";
import { type Draft, problemAt, quoted, type Run, refusal, skipped } from "./draft.ts";
import { findEarlier, type Register } from "./find-bases.ts";
import { contradicts, type Earlier, marksOf, matchRows, type Row, resembles } from "./match-rows.ts";

export interface Identified extends Earlier {
  draft: Draft;
  register: Register;
}

/** `clashes` are the ids that a source uses for one thing and the catalogue for another. */
export function identify({ catalogue, options, notes, exposed }: Run, registers: readonly Register[]) {
  const taken = new Map<string, Draft>();
  const items: Identified[] = [];
  const clashes = new Set<string>();
  const repeats: Diagnostic[] = [];
  const skip = ({ origin }: Draft, message: string): unknown => notes.push(skipped(origin, message));
  const isWithheld = (draft: Draft): boolean => !options.includeConfidential && isConfidential(draft);
  const withhold = (draft: Draft, { base }: Register, earlier: readonly Earlier[]): void => {
    skip(draft, `${draft.id ?? "This issue"} is confidential. Pass --include-confidential to import it.`);
    for (const { id, record } of earlier) {
      if (record) exposed.add(record);
      // The base holds its title too.
      else delete base.records[id];
    }
  };

  const accept = (draft: Draft, earlier: Earlier, register: Register, isSame: boolean): void => {
    const { id, record, entry } = earlier;
    const other = taken.get(id.toLowerCase())?.origin;
    taken.set(id.toLowerCase(), draft);
    if (other) {
      repeats.push(problemAt(draft.origin, `${id} is also the id at ${other.file}:${other.line}. Change one of them.`));
    } else if (isWithheld(draft)) {
      // However it was reworded, it may be the issue that this file brought in under that id.
      withhold(draft, register, isSame || register.stored?.records[id] ? [earlier] : []);
    } else if (record && !isSame) {
      const advice = record.imported
        ? `For another tracker's issues, pass another --prefix. If it is that finding, give ${id} the row's title.`
        : `Run \`findings renumber ${record.id} --no-alias\`, or give the row another id.`;
      clashes.add(id.toLowerCase());
      skip(draft, `${id}: the catalogue has that id for ${quoted(record.title)}. ${advice}`);
    } else if (entry && !record) {
      skip(draft, `${id} was deleted from the catalogue. To bring it back, remove its entry from ${register.path}.`);
    } else items.push({ ...earlier, draft, register });
  };

  for (const register of registers) {
    dropShiftedNumbers(catalogue, register);
    const isSame = sameRecordTest(register);
    for (const row of register.rows.filter(({ draft }) => draft.id)) {
      const own = findEarlier(catalogue, register.base, row.draft.id);
      const spare = findEarlier(catalogue, register.base, row.draft.spareId);
      const isFree = !taken.has(own.id.toLowerCase()) && isSame(row, own);
      const earlier = spare.id && (!isFree || spare.entry) ? spare : own;
      accept(row.draft, earlier, register, isSame(row, earlier));
    }
  }
  if (repeats.length > 0) throw refusal(repeats);

  const nextId = numbering([
    ...catalogue.index.keys(),
    ...taken.keys(),
    ...registers.flatMap(({ base }) => Object.keys(base.records)),
  ]);
  for (const register of registers) {
    const rows = register.rows.filter(({ draft }) => !draft.id);
    const matches =
      rows[0] && rows[0].draft.author !== "scan"
        ? matchRows(rows, findUnclaimed(catalogue, register, taken))
        : undefined;
    for (const row of rows) {
      const { draft } = row;
      const { ids = [], isSure = false } = matches?.get(row) ?? {};
      const earlier = ids.slice(0, 20).map((id) => findEarlier(catalogue, register.base, id));
      if (earlier[0] && isSure) accept(draft, earlier[0], register, true);
      else if (isWithheld(draft)) withhold(draft, register, earlier);
      else if (!earlier[0]) accept(draft, { id: nextId(draft.prefix) }, register, true);
      else skip(draft, `Its title is that of ${firstOf(ids, 5)}, and nothing shows which it is. Give the row an id.`);
    }
  }
  return { items, clashes };
}

/** What a row with no id may be: this source's records, and imported ones that no base knows. */
function findUnclaimed(
  catalogue: Catalogue,
  { base, foreign }: Register,
  taken: ReadonlyMap<string, Draft>,
): Earlier[] {
  const orphans = catalogue.records.filter(({ id, imported }) => imported && !foreign.has(id));
  const ids = new Set([...Object.keys(base.records), ...orphans.map(({ id }) => id)]);
  return [...ids].filter((id) => !taken.has(id.toLowerCase())).map((id) => findEarlier(catalogue, base, id));
}

/** Whether a row is the record that has its id. */
function sameRecordTest({ rows, base, isFamiliar, foreign }: Register): (row: Row, earlier: Earlier) => boolean {
  const titles = new Map(rows.map(({ draft, values }) => [draft.id, values.title]));
  // Ids that a formula counts, or a column that was sorted by itself, leave titles under other ids.
  const moved = new Set(
    Object.entries(base.records).flatMap(([id, { title }]) => (titles.get(id) === title ? [] : [title])),
  );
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
    const { entry = {} } = findEarlier(catalogue, base, draft.id);
    const isUnique = byTitle.get(values.title)?.length === 1;
    return (
      draft.isOrdinal && (isUnique ? entry.title !== values.title : marksOf(entry).join() !== marksOf(values).join())
    );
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

/** Where its record is, or will be. */
export function pathOf({ id, draft, record }: Identified, areas: readonly string[]): string {
  return record?.source.path ?? pathForRecord(draft.type, id, areaOf(id, areas));
}
