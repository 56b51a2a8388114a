import type { Catalogue, Finding } from "../../catalogue/model/model.ts";

/** Each finding's record in the earlier catalogue, whatever its id was there. */
export function matchRenamed(before: Catalogue, after: Catalogue): Map<Finding, Finding> {
  /** Surest first. When two records took one id, the one that gives way keeps only its text. */
  const identities: ((finding: Finding) => string[])[] = [
    ({ id, title }) => [`${id.toLowerCase()}\n${title}`],
    ({ title, body }) => [`${title}\n${body}`],
    ({ id, aliases }) => [id, ...aliases].map((name) => name.toLowerCase()),
  ];
  const earlierOf = new Map<Finding, Finding>();
  const unclaimed = new Set(before.findings);
  for (const namesOf of identities) {
    const byName = new Map([...unclaimed].flatMap((finding) => namesOf(finding).map((name) => [name, finding])));
    for (const finding of after.findings.filter((each) => !earlierOf.has(each))) {
      const candidates = namesOf(finding).flatMap((name) => byName.get(name) ?? []);
      const match = candidates.find((candidate) => unclaimed.has(candidate));
      if (match && unclaimed.delete(match)) earlierOf.set(finding, match);
    }
  }
  return earlierOf;
}
