import { z } from "zod";
import { markdownText } from "../base/text/write-markdown.ts";
import { fixProgress } from "../catalogue/model/status.ts";
import type { Entry } from "../triage/release/compare.ts";
import type { ReleaseNotes } from "../triage/release/notes.ts";
import { releaseNotes } from "../triage/release/notes.ts";
import { defineCommand } from "./define.ts";
import { option, optionalText, repos, site } from "./inputs.ts";
import { warning } from "./output/style.ts";

export default defineCommand({
  examples: ["--since v2.3", "--since v2.3 --until v2.4 --runtime temporal"],
  input: {
    since: option("revision", "the previous release", z.string()),
    until: option("revision", "this release (default: HEAD)", optionalText),
    runtime: option("name", "go by the status on this runtime, and include what it inherits", optionalText),
    repos: repos.describe("a clone of the code, if its tags are not in the catalogue's repository"),
    site,
  },

  run: (input, { dir }) => releaseNotes({ ...input, dir }),

  formats: {
    markdown: (notes, { site }) => releaseNotesMarkdown(notes, site),
    json: (notes) => releaseNotesJson(notes),
  },
  notes: ({ warnings, errors }) => [
    ...[...warnings, ...errors].map(warning),
    errors.length > 0 && "Some files could not be read whole. Check by hand where their findings belong.",
  ],
  failed: ({ errors }) => errors.length > 0,
});

function releaseNotesJson({ since, until, runtime, lists, warnings, errors }: ReleaseNotes): unknown {
  const entries = Object.entries(lists) as [string, Entry[]][];
  const ids = entries.map(([name, list]) => [name, list.map(({ finding }) => finding.id)]);
  const details = entries.flatMap(([, list]) =>
    list.map(({ finding: { id, title, severity }, status, resolution, fixedIn }) => [
      id,
      { title, severity, status, resolution, fixedIn },
    ]),
  );
  return {
    since: since.commit,
    until: until.commit,
    runtime: runtime?.name,
    ...Object.fromEntries(ids),
    findings: Object.fromEntries(details.reverse()),
    warnings,
    errors,
  };
}

function releaseNotesMarkdown(notes: ReleaseNotes, site = notes.catalogue.config.site): string {
  const { since, until, runtime, catalogue, lists } = notes;
  const [isNew, isReopened] = [new Set(lists.new), new Set(lists.reopened)];
  const text = (plain: string): string => markdownText(plain.replace(/\s+/g, " "));
  const line = (
    { finding: { id, severity, title } }: Entry,
    remarks: (string | false | undefined)[],
    isLinked = true,
  ): string => {
    const name = site && isLinked ? `[${id}](<${site.replace(/\/$/, "")}/${id}/>)` : id;
    return `- ${name}: ${text(`${title} (${[severity, ...remarks].filter(Boolean).join(", ")})`)}`;
  };
  const open = (entry: Entry): string =>
    line(entry, [isReopened.has(entry) && "reopened", !runtime && fixProgress(catalogue, entry.finding)]);
  const closed = (entry: Entry): string => {
    const { duplicateOf } = entry.finding;
    return line(entry, [duplicateOf ? `duplicate of ${duplicateOf}` : entry.status]);
  };

  const sections = {
    Fixed: lists.fixed.map((entry) => line(entry, entry.fixedIn)),
    "New known issues": lists.new.map(open),
    "Earlier known issues": lists.known.filter((entry) => !isNew.has(entry)).map(open),
    "Closed without a fix": lists.closed.map(closed),
    "No longer listed": lists.removed.map((entry) => line(entry, [], false)),
  };
  const parts = Object.entries(sections).flatMap(([heading, lines]) =>
    lines.length > 0 ? [`## ${heading}`, lines.join("\n")] : [],
  );
  const title = `Findings from ${since.name} to ${until.name}${runtime ? `, on ${runtime.label}` : ""}`;
  return `${[`# ${text(title)}`, ...(parts.length > 0 ? parts : ["Nothing was fixed, and no issue is known."])].join("\n\n")}\n`;
}
