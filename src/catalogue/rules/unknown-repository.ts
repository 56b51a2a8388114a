import { didYouMean } from "../../../schema/wording.ts";
import type { Rule } from "./rule.ts";

export const unknownRepository: Rule = {
  name: "unknown-repository",
  level: "warning",
  reason: "Citations in a repository that catalogue.yaml doesn't name are neither linked nor followed.",
  bad: { "QU-1.md": { evidence: [{ text: "src/retry.ts:84", repo: "app" }] } },
  good: { "QU-1.md": { evidence: ["src/retry.ts:84"] } },
  prepare: ({ config }) => {
    const names = Object.keys(config.repositories);
    return (record) =>
      record.evidence.flatMap(({ repo }, index) => {
        if (repo === undefined || names.includes(repo)) return [];
        const message = `"${repo}" is not a repository.${didYouMean(repo, names) || ' Add it to "repositories" in catalogue.yaml.'}`;
        return [{ place: { field: ["evidence", index, "repo"] }, message }];
      });
  },
};
