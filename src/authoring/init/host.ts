/** What a code host adds to the making of a pipeline. */
import type { YamlEdit } from "../../base/yaml/edit.ts";

export interface PipelineChoices {
  /** Publish the site on the host's Pages. */
  pages?: boolean;
  /** Keep a comment on each merge request up to date. */
  comment?: boolean;
  /** Keep one merge request open with what `sync` changes. */
  sync?: boolean;
}

/** The project's CI files, by their path from the top of the repository. */
export type CiFiles = Map<string, string>;

export interface Plan {
  /** The file to write. */
  path: string;
  /** Those that it needs besides the jobs. */
  templates?: string[];
  /** What fits the templates to this project. */
  edits: YamlEdit[];
  /** What is left for a person to do. */
  advice: string[];
}

export interface Host {
  /** Globs for its CI files. */
  files: string[];
  /** Whether a CI file publishes to Pages. */
  publishes(text: string): boolean;
  /** Where the templates keep their variables. */
  variables: string[];
  plan(files: CiFiles, choices: PipelineChoices): Plan;
}

/** Each has a template for each host. */
export const OPTIONAL_JOBS = ["comment", "sync", "pages"] as const;
