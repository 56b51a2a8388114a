/** Notes on lines of a merge request, in the form that each code host reads. */
import { createHash } from "node:crypto";
import { groupBy } from "../../catalogue/model/group.ts";

export interface Annotation {
  /** From the top of the repository. */
  file: string;
  line: number;
  column?: number;
  severity: "error" | "warning" | "notice";
  rule: string;
  message: string;
}

const GITLAB_SEVERITIES = { error: "major", warning: "minor", notice: "info" };

/** A Code Quality report. A fingerprint leaves the line out, so that a problem which only moved is not new. */
export function gitlabReport(annotations: readonly Annotation[]): unknown[] {
  const seen = new Map<string, number>();
  return annotations.map(({ file, line, severity, rule, message }) => {
    const identity = [file, rule, message].join("\n");
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return {
      description: message,
      check_name: rule,
      fingerprint: createHash("sha256")
        .update(`${identity}\n${seen.get(identity)}`)
        .digest("hex"),
      severity: GITLAB_SEVERITIES[severity],
      location: { path: file, lines: { begin: line } },
    };
  });
}

/** GitHub shows this many annotations of each level from one step, and leaves the others in the log. */
const GITHUB_SHOWS = 10;

/** Workflow commands for GitHub Actions, one a line. The last that GitHub shows of a level says how many more there are. */
export function githubReport(annotations: readonly Annotation[]): string {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
  const property = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);
  const levels = groupBy(annotations, ({ severity }) => severity);
  return annotations
    .map((annotation) => {
      const { file, line, column, severity, rule, message } = annotation;
      const place = `file=${property(file)},line=${line}${column ? `,col=${column}` : ""}`;
      const command = `::${severity} ${place},title=${property(rule)}::${data(message)}\n`;
      const level = levels.get(severity) ?? [];
      if (level.length <= GITHUB_SHOWS || annotation !== level[GITHUB_SHOWS - 1]) return command;
      const more = `${level.length - GITHUB_SHOWS + 1} more ${severity}s are not shown here. The job's log has them all.`;
      return `::${severity}::${more}\n${command}`;
    })
    .join("");
}
