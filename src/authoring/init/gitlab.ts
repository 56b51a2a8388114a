/**
 * Where a merge-request pipeline exists, it alone decides the merge, and it holds only the jobs that ask for it.
 * So beside a project's own jobs, ours must join the kind of pipeline that those run in, and never start another.
 */
import { parseAllDocuments } from "yaml";
import { isMapping } from "../../../schema/values.ts";
import type { YamlEdit } from "../../base/yaml/edit.ts";

const MAIN = ".gitlab-ci.yml";
const INCLUDED = ".gitlab/findings.yml";
export const GITLAB_FILES = [MAIN, "{.gitlab,.gitlab-ci,.ci,ci}/**/*.{yml,yaml}"];

/** `files` are the project's own, by their path from its top. The edits fit our templates to them. */
export function planForGitLab(
  files: Map<string, string>,
  { pages }: { pages?: boolean },
): { path: string; templates?: string[]; edits: YamlEdit[]; advice?: string[] } {
  const main = files.get(MAIN) ?? "";
  if (!main || main.includes("findings-check:"))
    return { path: MAIN, templates: ["gitlab-workflow"], edits: [{ path: [".findings", "stage"], value: "test" }] };

  const edits: YamlEdit[] = [];
  const advice = main.includes(INCLUDED) ? [] : [`Add \`- local: ${INCLUDED}\` under \`include:\` in ${MAIN}.`];

  const own = [...files].flatMap(([path, text]) => (path === INCLUDED ? [] : [readConfig(text)]));
  // A job without rules joins branch pipelines, or every pipeline that the project's `workflow` allows.
  if (own.flatMap(mappingsIn).some(asksForMergeRequests)) {
    edits.push({ path: [".findings", "rules"], value: [{ if: "$CI_MERGE_REQUEST_IID" }, { if: "$CI_COMMIT_BRANCH" }] });
  } else {
    advice.push(
      "Your CI files have no rule for merge requests, so these jobs have none. If a remote include has one, give `.findings` the same.",
    );
  }

  // A stage that the project lacks would make its whole pipeline invalid.
  const declared = [readConfig(main), ...own].map(({ stages }) => stages).find(Array.isArray);
  const stages = declared?.flat().filter((name) => name !== ".post") ?? ["deploy"];
  if (pages && !stages.includes("deploy")) edits.push({ path: ["findings-pages", "stage"], value: stages.at(-1) });
  return { path: INCLUDED, edits, advice };
}

type Mapping = Record<string, unknown>;

/** The jobs and global keywords. A header with `spec` is a document of its own, and comes before them. */
function readConfig(text: string): Mapping {
  const document = parseAllDocuments(text, { merge: true, uniqueKeys: false, logLevel: "silent" }).at(-1);
  try {
    const data: unknown = document?.toJS();
    return isMapping(data) ? data : {};
  } catch {
    // GitLab can't read an alias that leads nowhere either.
    return {};
  }
}

function mappingsIn(value: unknown): Mapping[] {
  if (Array.isArray(value)) return value.flatMap(mappingsIn);
  return isMapping(value) ? [value, ...Object.values(value).flatMap(mappingsIn)] : [];
}

const IN_MERGE_REQUEST = /(?:==|=~)[^&$]*merge_request|CI_MERGE_REQUEST_\w+\b(?!\s*==\s*null)/;

/** Whether this is such an entry of `rules`, or a job with the older `only`. */
function asksForMergeRequests({ if: condition, when, only }: Mapping): boolean {
  if (typeof condition === "string") return when !== "never" && IN_MERGE_REQUEST.test(condition);
  return [isMapping(only) ? only.refs : only].flat().includes("merge_requests");
}

/** By a job's name, by its `pages` keyword, or through one of GitLab's templates. */
export function publishesGitLabPages(text: string): boolean {
  const config = readConfig(text);
  const isPagesJob = ([name, job]: [string, unknown]): boolean =>
    name !== "variables" && isMapping(job) && Boolean(job.pages ?? name === "pages");
  const isPagesTemplate = ({ template }: Mapping): boolean => String(template).startsWith("Pages/");
  return Object.entries(config).some(isPagesJob) || mappingsIn(config.include).some(isPagesTemplate);
}
