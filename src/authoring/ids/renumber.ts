/** Gives a record another id, and rewrites what refers to it. */
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import fastGlob from "fast-glob";
import { id as idSchema } from "../../../schema/values.ts";
import { type Diagnostic, diagnose, type Span } from "../../base/text/diagnostic.ts";
import { UsageError } from "../../base/text/errors.ts";
import { readBody } from "../../base/text/markdown.ts";
import { portablePath } from "../../base/text/portable-path.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import { locate } from "../../catalogue/load/place.ts";
import { areaOf, isSameId } from "../../catalogue/model/ids.ts";
import { type Catalogue, type CatalogueFile, type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { statedRelations } from "../../catalogue/model/relations.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { chooseRecord, titleOnOtherBranch } from "./collision.ts";
import { knownAreas, newId, readArea } from "./next-id.ts";
import {
  findMentions,
  type Renaming,
  renameInFile,
  rewriteMarkdown,
  rewriteMinutes,
  rewriteRecord,
} from "./rename-mentions.ts";

export interface Renumbering extends Renaming {
  /** The file of this catalogue that keeps the old id. */
  keeper?: CatalogueFile;
  /** The new file comes first and the old one goes last, so that a killed run can be resumed. */
  files: FileChange[];
  /** The other files whose mentions or links were rewritten. */
  rewritten: string[];
  isAliasKept: boolean;
  /** The title of the record that has the old id on another branch. */
  otherTitle?: string;
  /** Mentions that could mean either record, and are left as they are. */
  ambiguous: Diagnostic[];
}

/** `wanted` is an id or an area. `alias` overrides the choice of whether the old id still reaches the record. */
export function planRenumber(loaded: Loaded, old: string, wanted?: string, alias?: boolean): Renumbering | undefined {
  const { catalogue } = loaded;
  if (isAlreadyDone(catalogue, old, wanted)) return undefined;
  const { record, keeper } = chooseRecord(loaded, old);
  if (keeper && alias)
    throw new UsageError(
      (spell) => `${keeper.file} keeps ${record.id}, so it can't be an alias too. Leave out ${spell("alias")}.`,
    );
  const otherTitle = keeper ? undefined : titleOnOtherBranch(catalogue, record);
  const isFormerId = catalogue.records.some(
    (other) => !mayBeCopyOf(record, other) && other.aliases.some((each) => isSameId(each, record.id)),
  );
  const isAliasKept = !keeper && (alias ?? !(otherTitle || isFormerId));
  const former = [...record.aliases, ...(isAliasKept ? [record.id] : [])];
  const moveTo = (to: string): Renaming & { text: string } => {
    const path = { from: record.source.path, to: pathAfterRenumber(catalogue, record, to) };
    const renaming = { from: record.id, to, path, keepsMentions: keeper !== undefined };
    const aliases = former.filter((each) => !isSameId(each, to));
    return { ...renaming, text: rewriteRecord(record, renaming, { id: to, aliases }) };
  };

  // A killed run may have written the new file already. This run then takes the same id.
  const copy = catalogue.records.find(
    (other) => mayBeCopyOf(record, other) && other.source.text === moveTo(other.id).text,
  );
  const { text, ...renaming } = moveTo(copy?.id ?? freeId(catalogue, record, wanted));
  const { path, to } = renaming;
  const others = rewriteOthers(catalogue, record, renaming);
  if (!isAliasKept && !keeper) others.push(...rewriteImportBases(catalogue, renaming));
  const files: FileChange[] = [{ path: path.to, text, movedFrom: path.from }, ...others];
  if (path.from !== path.to) files.push({ path: path.from });

  const rewritten = others.map((file) => file.path);
  const ambiguous = keeper ? ambiguousMentions(catalogue, record.id, to) : [];
  return { ...renaming, files, rewritten, isAliasKept, keeper, otherTitle, ambiguous };
}

/** `old` is only an alias by now, of a record that has the wanted id or area. */
function isAlreadyDone(catalogue: Catalogue, old: string, wanted?: string): boolean {
  const record = findRecord(catalogue, old);
  if (!record || isSameId(record.id, old)) return false;
  return wanted === undefined || isSameId(wanted, record.id) || isSameId(wanted, record.area);
}

function mayBeCopyOf(record: CatalogueRecord, { id, title }: CatalogueRecord): boolean {
  return id !== record.id && (title === record.title || title.includes(id));
}

/** `wanted` is an id or an area. */
export function freeId(
  catalogue: Catalogue,
  record: CatalogueRecord,
  wanted = record.area,
  alsoTaken: string[] = [],
): string {
  const isArea = !/\d/.test(wanted) || knownAreas(catalogue).some((area) => isSameId(area, wanted));
  if (isArea) return newId(catalogue, readArea(catalogue, wanted), alsoTaken);

  const { error } = idSchema.safeParse(wanted);
  if (error) throw new UsageError(error.issues[0]?.message ?? error.message);
  if (wanted === record.id) throw new UsageError(`${record.source.file} already has the id ${wanted}.`);
  const holder = findRecord(catalogue, wanted);
  if (holder && holder !== record)
    throw new UsageError(`${wanted} is taken by ${holder.source.file}. Leave it out to get the next free id.`);
  return wanted;
}

/** A folder that is named after the area changes with it. */
export function pathAfterRenumber({ config }: Catalogue, { id, source }: CatalogueRecord, to: string): string {
  const [from, area] = [id, to].map((each) => areaOf(each, Object.keys(config.areas))) as [string, string];
  const folder = posix.dirname(source.path);
  const isAreas = portablePath(posix.basename(folder)) === portablePath(from);
  return portablePath(posix.join(isAreas ? posix.join(posix.dirname(folder), area) : folder, `${to}.md`));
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
    ...catalogue.meetings.map((meeting) => ({ file: meeting.source, text: rewriteMinutes(meeting, renaming) })),
    ...readmes(catalogue).map((file) => ({ file, text: rewriteMarkdown(file.path, file.text, renaming) })),
  ].flatMap(({ file, text }) => (text === file.text ? [] : [{ path: file.path, text }]));
}

/** Otherwise the next import would take the old id's next holder for this record. */
function rewriteImportBases({ dir }: Catalogue, renaming: Renaming): FileChange[] {
  return fastGlob.sync(".imports/*.json", { cwd: dir, followSymbolicLinks: false }).flatMap((path) => {
    const old = readFileSync(join(dir, path), "utf8");
    const [, text] = renameInFile(path, old, renaming);
    return text === old ? [] : { path, bytes: Buffer.from(text) };
  });
}

/** The introduction, unless it was refused. */
function readmes({ files, introduction }: Catalogue): CatalogueFile[] {
  return files.filter(({ path }) => introduction && path.toLowerCase() === "readme.md");
}

function ambiguousMentions(catalogue: Catalogue, old: string, to: string): Diagnostic[] {
  const message = `This could mean either record. Change it to ${to} if it means the one that moved.`;
  const warn = (source: CatalogueFile, span: Span): Diagnostic =>
    diagnose(source, span, "warning", "ambiguous", message);
  const inRecords = catalogue.records.flatMap((record) => {
    const relations = statedRelations(record.fields).map(({ type, id }) => ({
      id,
      place: { field: [type], word: id },
    }));
    const mentions = [...relations, ...record.mentions.ids].filter(({ id }) => isSameId(id, old));
    return mentions.map(({ place }) => warn(record.source, locate(record, place)));
  });
  const inReadmes = readmes(catalogue).flatMap((file) =>
    findMentions(file.text, readBody(file.text).prose, old).map((span) => warn(file, span)),
  );
  return [...inRecords, ...inReadmes];
}
