/** Notes on lines of a merge request, in the form that each code host reads. */
import { createHash } from "node:crypto";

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

/** Workflow commands for GitHub Actions, one a line. */
export function githubReport(annotations: readonly Annotation[]): string {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
  const property = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);
  return annotations
    .map(({ file, line, column, severity, rule, message }) => {
      const place = `file=${property(file)},line=${line}${column ? `,col=${column}` : ""}`;
      return `::${severity} ${place},title=${property(rule)}::${data(message)}\n`;
    })
    .join("");
}
