import { didYouMean } from "../../../schema/wording.ts";
import type { Rule } from "./rule.ts";

export const unknownRepository: Rule = {
  name: "unknown-repository",
  level: "warning",
  reason: "Citations in a repository that catalogue.yaml doesn't name are neither linked nor followed.",
  bad: { "QU-1.md": { evidence: [{ text: "src/retry.ts:84", repo: "app" }] } },
  good: { "QU-1.md": { evidence: ["src/retry.ts:84"] } },
  check: ({ evidence }, { config: { repositories } }) =>
    evidence.flatMap(({ repo }, index) => {
      if (repo === undefined || Object.hasOwn(repositories, repo)) return [];
      const advice = didYouMean(repo, Object.keys(repositories)) || ' Add it to "repositories" in catalogue.yaml.';
      return { field: ["evidence", index, "repo"], message: `"${repo}" is not a repository.${advice}` };
    }),
};
