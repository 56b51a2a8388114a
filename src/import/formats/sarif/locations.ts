import { posix, sep } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import type { EvidenceFields, EvidenceKind } from "../../../../schema/evidence.ts";
import { findCitations, formatCitation } from "../../../catalogue/model/cite.ts";
import { type Location, messageOf, type Run } from "./log.ts";

/** Where GitHub Actions puts the repository: on a runner, and in a container. */
const GITHUB_CHECKOUT = /^\/(?:home\/runner\/work|__w|[A-Z]:\/a)\/([^/]+)\/\1\/|^\/github\/workspace\//;

/** From the top of the repository, where the log or the working folder tells where that is. */
export function pathOf({ artifacts, originalUriBaseIds = {} }: Run, location?: Location): string | undefined {
  const given = location?.physicalLocation?.artifactLocation;
  const artifact = given?.uri ? given : artifacts[given?.index ?? -1]?.location;
  if (!artifact?.uri) return undefined;

  const decode = (uri: string): string => unescapeUrl(uri.replace(/^file:(?:\/\/)?/, "")).replaceAll("\\", "/");
  let path = decode(artifact.uri);
  if (/^[a-z]+:\/\//.test(path)) return path;
  const base = originalUriBaseIds[artifact.uriBaseId ?? ""];
  if (base?.uri && base.uriBaseId) path = posix.join(decode(base.uri), path);
  const roots = Object.values(originalUriBaseIds).flatMap((each) => (each?.uri ? decode(each.uri) : []));
  const root = [...roots, `${process.cwd().split(sep).join("/")}/`].find(
    (each) => /^\/.+\/$/.test(each) && path.startsWith(each),
  );
  const relative = posix.normalize(root ? path.slice(root.length) : path.replace(GITHUB_CHECKOUT, ""));
  return /^[./]$/.test(relative) ? undefined : relative;
}

export function evidenceAt(run: Run, location: Location, kind: EvidenceKind): EvidenceFields[] {
  const path = pathOf(run, location);
  const names = location.logicalLocations.map(({ name, fullyQualifiedName }) => fullyQualifiedName ?? name);
  const remark = [messageOf(location), ...names]
    .filter((words) => words && words !== path)
    .join(", ")
    .replace(/\s+/g, " ");
  if (!path) return remark ? [{ kind: "note", text: remark }] : [];

  const { startLine, endLine } = location.physicalLocation?.region ?? {};
  const start = startLine && startLine > 0 ? startLine : undefined;
  const citation = formatCitation({ path, start, end: start && Math.max(start, endLine ?? start) });
  const note = remark ? ` (${remark})` : "";
  if (!start || findCitations(citation)[0]?.path === path) return [{ kind, text: citation + note }];
  // A path with a space, for one, can't be told from prose, so the item states it.
  return [{ kind, text: citation.slice(path.length) + note, path }];
}
