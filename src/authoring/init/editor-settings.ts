/** What lets an editor complete and check a catalogue's files. */
import type { Config } from "../../../schema/config.ts";
import { jsonSchemas, recordJsonSchema } from "../../../schema/json-schema.ts";
import { type FileUpdate, starterFile } from "./files.ts";

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** In the catalogue's folder. They follow its vocabularies, and so are the only files that are overwritten. */
export function schemaFiles(config: Config): FileUpdate[] {
  return [
    { path: ".schema/catalogue.json", update: () => json(jsonSchemas()["catalogue.schema.json"]) },
    { path: ".schema/record.json", update: () => json(recordJsonSchema(config)) },
  ];
}

/** At the top of the project, which `dir` is relative to. The list is what starts a package's bin. */
export function vscodeFiles(dir: string, [command, ...runArguments]: string[]): FileUpdate[] {
  // VS Code applies no schema to frontmatter, so records get their squiggles from `check`.
  const task = {
    label: "Check findings",
    type: "process",
    command,
    args: [...runArguments, "findings", "check", "--dir", dir, "--format", "github"],
    group: "test",
    presentation: { reveal: "never", revealProblems: "onProblem" },
    problemMatcher: {
      owner: "findings",
      fileLocation: "relative",
      pattern: {
        regexp: String.raw`^::(error|warning) file=(.*),line=(\d+),col=(\d+),title=(.*?)::(.*)$`,
        ...{ severity: 1, file: 2, line: 3, column: 4, code: 5, message: 6 },
      },
    },
  };
  const settings = { "yaml.schemas": { [`./${dir}/.schema/catalogue.json`]: `${dir}/catalogue.yaml` } };
  return [
    starterFile(".vscode/settings.json", json(settings)),
    starterFile(".vscode/tasks.json", json({ version: "2.0.0", tasks: [task] })),
  ];
}
