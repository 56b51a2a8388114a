/** Gives a record another id. */
import { posix } from "node:path";
import { id as idSchema } from "../../schema/values.ts";
import type { Loaded } from "../catalogue/load/load.ts";
import { locate, type Place } from "../catalogue/load/place.ts";
import { areaOf, findIds } from "../catalogue/model/ids.ts";
import { type Catalogue, type CatalogueFile, type CatalogueRecord, findRecord } from "../catalogue/model/model.ts";
import { statedRelations } from "../catalogue/model/relations.ts";
import type { FileChange } from "../catalogue/write/write.ts";
import { type Diagnostic, diagnose } from "../text/diagnostic.ts";
import { UsageError } from "../text/errors.ts";
import { readBody } from "../text/markdown.ts";
import { chooseMover, type Mover, rivalTitle } from "./collision.ts";
import { knownAreas, nextId, readArea, takenIds } from "./next-id.ts";
import { type Renaming, rewriteMarkdown, rewriteRecord } from "./rewrite.ts";

export interface Renumbering {
  from: string;
  to: string;
  path: Renaming["path"];
  /** The new file comes first and the old one goes last, so that a run which is cut short can be resumed. */
  files: FileChange[];
  /** The other files whose mentions or links were rewritten. */
  rewritten: string[];
  isAliasKept: boolean;
  /** The file that keeps the old id, or the title of the record that has it on another branch. */
  keeper?: CatalogueFile;
  rival?: string;
  /** Mentions that could mean either record, and are left as they are. */
  ambiguous: Diagnostic[];
}

/** `wanted` is an id or an area. `alias` overrides the choice of whether the old id still reaches the record. */
export function planRenumber(loaded: Loaded, old: string, wanted?: string, alias?: boolean): Renumbering | undefined {
  const { catalogue } = loaded;
  if (isDone(catalogue, old, wanted)) return undefined;
  const mover = chooseMover(loaded, old);
  const { record, keeper } = mover;
  const rival = keeper ? undefined : rivalTitle(catalogue, record);
  const isAliasKept = !keeper && (alias ?? !rival);

  const moveTo = (id: string): Move => planMove(catalogue, mover, id, isAliasKept);
  const isWritten = ({ id, title, source }: CatalogueRecord): boolean =>
    id !== record.id && (title === record.title || title.includes(id)) && source.text === moveTo(id).text;
  const to = catalogue.records.find(isWritten)?.id ?? freeId(catalogue, record, wanted);
  const { renaming, text } = moveTo(to);
  const { path } = renaming;

  const isSettledInPlace = keeper?.path === path.from;
  const followers = isSettledInPlace ? [] : rewriteOthers(catalogue, record, renaming);
  const leftBehind =
    path.from === path.to ? [] : [{ path: path.from, text: isSettledInPlace ? keeper.text : undefined }];
  return {
    from: record.id,
    to,
    path,
    files: [{ path: path.to, text }, ...followers, ...leftBehind],
    rewritten: followers.map((file) => file.path),
    isAliasKept,
    keeper,
    rival,
    ambiguous: keeper ? ambiguousMentions(catalogue, record.id, to) : [],
  };
}

function isDone(catalogue: Catalogue, old: string, wanted?: string): boolean {
  const record = findRecord(catalogue, old);
  if (!record || record.id.toLowerCase() === old.toLowerCase()) return false;
  return wanted === undefined || [record.id, record.area].some((name) => name.toLowerCase() === wanted.toLowerCase());
}

function freeId(catalogue: Catalogue, record: CatalogueRecord, wanted = record.area): string {
  const isArea =
    !/\d/.test(wanted) || knownAreas(catalogue).some((area) => area.toLowerCase() === wanted.toLowerCase());
  if (isArea) return nextId(takenIds(catalogue), readArea(catalogue, wanted));

  const { error } = idSchema.safeParse(wanted);
  if (error) throw new UsageError(error.issues[0]?.message);
  if (wanted === record.id) throw new UsageError(`${record.source.file} already has the id ${wanted}.`);
  const holder = findRecord(catalogue, wanted);
  if (holder && holder !== record)
    throw new UsageError(`${wanted} is taken by ${holder.source.file}. Leave it out to get the next free id.`);
  return wanted;
}

interface Move {
  renaming: Renaming;
  text: string;
}

function planMove(catalogue: Catalogue, { record, keeper }: Mover, to: string, isAliasKept: boolean): Move {
  const renaming = {
    id: keeper ? undefined : { from: record.id, to },
    path: { from: record.source.path, to: posix.join(folderFor(catalogue, record, to), `${to}.md`) },
  };
  const former = [...record.aliases, ...(isAliasKept ? [record.id] : [])];
  const aliases = former.filter((alias) => alias.toLowerCase() !== to.toLowerCase());
  const edits = [{ path: ["id"], value: to as unknown }];
  if (aliases.join() !== record.aliases.join())
    edits.push({ path: ["aliases"], value: aliases.length > 0 ? aliases : undefined });
  return { renaming, text: rewriteRecord(record, renaming, edits) };
}

/** A folder that is named after the area changes with it. */
function folderFor({ config }: Catalogue, { area, source }: CatalogueRecord, to: string): string {
  const folder = posix.dirname(source.path);
  if (posix.basename(folder) !== area) return folder;
  return posix.join(posix.dirname(folder), areaOf(to, Object.keys(config.areas)));
}

function rewriteOthers(catalogue: Catalogue, moved: CatalogueRecord, renaming: Renaming): FileChange[] {
  const mayName = ({ source, mentions }: CatalogueRecord): boolean =>
    source.text.toLowerCase().includes(moved.id.toLowerCase()) ||
    mentions.paths.some(({ path }) => path === renaming.path.from);
  const records = catalogue.records.filter(
    (record) => record !== moved && record.source.path !== renaming.path.to && mayName(record),
  );
  return [
    ...records.map((record) => ({ file: record.source, text: rewriteRecord(record, renaming) })),
    ...readmes(catalogue).map((file) => ({ file, text: rewriteMarkdown(file.path, file.text, renaming) })),
  ].flatMap(({ file, text }) => (text === file.text ? [] : [{ path: file.path, text }]));
}

/** The introduction, unless it was refused. */
function readmes({ files, introduction }: Catalogue): CatalogueFile[] {
  return files.filter(({ path }) => introduction && path.toLowerCase() === "readme.md");
}

function ambiguousMentions(catalogue: Catalogue, old: string, to: string): Diagnostic[] {
  const isOld = ({ id }: { id: string }): boolean => id.toLowerCase() === old.toLowerCase();
  const inRecords = catalogue.records.flatMap((record) => {
    const relations = statedRelations(record.fields).filter(isOld);
    const places: Place[] = [
      ...relations.map(({ type, id }) => ({ field: [type], word: id })),
      ...record.mentions.ids.filter(isOld).map(({ place }) => place),
    ];
    return places.map((place) => ({ source: record.source, span: locate(record, place) }));
  });
  const inReadme = readmes(catalogue).flatMap((source) =>
    readBody(source.text).prose.flatMap((part) =>
      findIds(source.text.slice(part.from, part.to))
        .filter(isOld)
        .map(({ from, to }) => ({ source, span: { from: part.from + from, to: part.from + to } })),
    ),
  );
  const message = `This could mean either record. Change it to ${to} if it means the one that moved.`;
  return [...inRecords, ...inReadme].map(({ source, span }) => diagnose(source, span, "warning", "ambiguous", message));
}
