import { posix } from "node:path";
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

  let path = decode(artifact.uri);
  if (/^[a-z]+:\/\//.test(path)) return path;
  // A base may lie in another. The set ends a chain that leads back to itself.
  const chain = new Set([artifact.uriBaseId]);
  for (const id of chain) {
    const base = originalUriBaseIds[id ?? ""];
    if (!base?.uri || path.startsWith("/")) break;
    path = posix.join(decode(base.uri), path);
    chain.add(base.uriBaseId);
  }

  const bases = Object.values(originalUriBaseIds).flatMap((each) => (each?.uri ? decode(each.uri) : []));
  const here = decode(process.cwd().replaceAll("%", "%25"));
  const roots = [here, GITHUB_CHECKOUT.exec(path)?.[0] ?? "", ...bases.sort((a, b) => a.length - b.length)];
  const root = roots
    .map((each) => each.replace(/\/?$/, "/"))
    .find((each) => /^\/./.test(each) && path.startsWith(each));
  const relative = posix.normalize(path.slice(root?.length));
  return /^[./]$/.test(relative) ? undefined : relative;
}

/** A drive, however it is written, becomes `/C:/`, so that it is absolute like any other root. */
function decode(uri: string): string {
  return unescapeUrl(uri.replace(/^file:(?:\/\/(?:localhost(?=\/))?)?/, ""))
    .replaceAll("\\", "/")
    .replace(/^\/?([a-z]):\/+/i, (_, drive) => `/${drive.toUpperCase()}:/`);
}

export function evidenceAt(run: Run, location: Location, kind: EvidenceKind): EvidenceFields[] {
  const path = pathOf(run, location);
  const names = location.logicalLocations.map(({ name, fullyQualifiedName }) => fullyQualifiedName ?? name);
  const remark = [messageOf(run, location), ...names]
    .filter((words) => words && words !== path)
    .join(", ")
    .replace(/\s+/g, " ");
  if (!path) return remark ? [{ kind: "note", text: remark }] : [];

  const { startLine, endLine } = location.physicalLocation?.region ?? {};
  const start = startLine && startLine > 0 ? startLine : undefined;
  const citation = formatCitation({ path, start, end: start && Math.max(start, endLine ?? start) });
  const note = remark ? ` (${remark})` : "";
  const readable = [citation, `\`${citation}\``].find((text) => !start || findCitations(text)[0]?.path === path);
  if (readable) return [{ kind, text: readable + note }];
  // This path can't be told from prose, so the item states it.
  return [{ kind, text: `${citation.slice(path.length)} (${posix.basename(path)})${note}`, path }];
}
