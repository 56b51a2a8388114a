/**
 * Where a merge-request pipeline exists, it alone decides the merge, and it holds only the jobs that ask for it.
 * So beside a project's own jobs, ours must join the kind of pipeline that those run in, and never start another.
 */
import { isSeq } from "yaml";
import type { YamlEdit } from "../../yaml/edit.ts";
import { parseYaml } from "../../yaml/read.ts";
import type { CiFiles, Host, PipelineChoices, Plan } from "./host.ts";

const MAIN = ".gitlab-ci.yml";
const INCLUDED = ".gitlab/findings.yml";

/** What asks for a merge-request pipeline: one of `rules`, or the older `only`. */
const MERGE_REQUEST_RULES = [
  /^[^#\n]*\bif:.*(?:== *["']merge_request_event|CI_MERGE_REQUEST_)(?!.*\s+when: *never)/m,
  /^ +only:(?:\s+refs:)?(?:\s+- .*)*?(?:\s+- |.*)merge_requests\b/m,
];

export const gitlab: Host = {
  files: [MAIN, "{.gitlab,.gitlab-ci,.ci,ci}/**/*.{yml,yaml}"],
  publishes: /^(?:pages:| +pages: *(?:true|\{|$))/m,
  variables: [".findings", "variables"],
  plan(files, choices) {
    const main = files.get(MAIN) ?? "";
    const plan = !main || main.includes("findings-check:") ? alone() : besideOwnJobs(files, choices);
    if (choices.pages) plan.advice.push("For a weekly rebuild, add a schedule under Build > Pipeline schedules.");
    if (choices.comment)
      plan.advice.push("For the comment, add a masked CI/CD variable FINDINGS_TOKEN: a token with the scope `api`.");
    return plan;
  },
};

function alone(): Plan {
  return {
    path: MAIN,
    templates: ["gitlab-workflow"],
    edits: [{ path: [".findings", "stage"], value: "test" }],
    advice: [],
  };
}

function besideOwnJobs(files: CiFiles, { pages }: PipelineChoices): Plan {
  const main = files.get(MAIN) ?? "";
  const edits: YamlEdit[] = [];
  const advice = main.includes(INCLUDED) ? [] : [`Add \`- local: ${INCLUDED}\` under \`include:\` in ${MAIN}.`];

  const own = [...files].flatMap(([path, text]) => (path === INCLUDED ? [] : [text])).join("\n");
  // A job without rules joins branch pipelines, or every pipeline that the project's `workflow` allows.
  if (MERGE_REQUEST_RULES.some((rule) => rule.test(own))) {
    edits.push({ path: [".findings", "rules"], value: [{ if: "$CI_MERGE_REQUEST_IID" }, { if: "$CI_COMMIT_BRANCH" }] });
  } else {
    advice.push(
      "Your CI files have no rule for merge requests, so these jobs have none. If a remote include has one, give `.findings` the same.",
    );
  }

  const stages = parseYaml(main).get("stages");
  const names = isSeq(stages) ? stages.items.map(String).filter((name) => name !== ".post") : ["deploy"];
  if (pages && !names.includes("deploy")) edits.push({ path: ["findings-pages", "stage"], value: names.at(-1) });
  return { path: INCLUDED, edits, advice };
}
