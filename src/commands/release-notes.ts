import { z } from "zod";
import { releaseNotes } from "../triage/release/notes.ts";
import { defineCommand } from "./define.ts";
import { option, optionalText, repos, site } from "./inputs.ts";
import { releaseNotesJson, releaseNotesMarkdown } from "./output/release-notes.ts";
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
