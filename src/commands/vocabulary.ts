import type { Config, Term } from "../../schema/config.ts";
import { findingSchema } from "../../schema/record.ts";

/** A finding's fields whose words are the team's, described for an agent by what each word means. */
export function vocabulary(config: Config) {
  const { severity, status, verification, provenance, runtimes } = findingSchema(config).out.shape;
  const meanings = (terms: Term[] = []): string =>
    terms.flatMap(({ name, meaning }) => (meaning ? `${name}: ${meaning}` : [])).join(" ");
  return {
    severity: severity.optional().describe(meanings(config.severities)),
    status: status.optional().describe(meanings(config.statuses)),
    verification: verification.optional().describe(meanings(config.verifications)),
    provenance: provenance
      .unwrap()
      .optional()
      .describe(`How it was found. ${meanings(config.provenances)}`.trim()),
    runtimes: runtimes.describe("Leave it out to have them derived from the cited paths. [] is shared code."),
  };
}
