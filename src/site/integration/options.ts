import { resolve } from "node:path";
import { z } from "zod";
import { list, mapping, matching, text, url } from "../../../schema/values.ts";
import { didYouMean, oneOf } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";

/** Relative paths start at the root of the Astro project. */
export interface FindingsOptions {
  /** The catalogue's folder. The default is `findings`. */
  dir?: string;
  /** The path, under Astro's `base`, that the catalogue is served at, such as `/defects`. The default is the top. */
  prefix?: string;
  /** Stylesheets for the catalogue's pages, after those of catalogue.yaml: paths such as `./team.css`, or packages. */
  customCss?: string[];
  /** An image beside the title, in place of the one that catalogue.yaml names. */
  logo?: string | { src: string };
  /** JUnit reports, whose results the site shows: files, folders or globs. */
  junit?: string[];
  /** Clones of the cited code, each `DIR` or `NAME=DIR`. The default is the catalogue's own. */
  repo?: string[];
  /** The host that feeds and link previews name. The default is Astro's `site`, and then that of catalogue.yaml. */
  site?: string;
}

const fields = {
  dir: text.default("findings"),
  prefix: matching(/^(?:\/\w[\w.-]*)*$/, "a prefix. Write a path such as /defects.", (typed) =>
    `/${typed}`.replace(/\/+/g, "/").replace(/\/$/, ""),
  ).default(""),
  customCss: list(text).default([]),
  logo: z.union([text, z.object({ src: text }).transform(({ src }) => src)], "Give the path of an image.").optional(),
  junit: list(text).optional(),
  repo: list(text).optional(),
  site: url.optional(),
} satisfies Record<keyof FindingsOptions, z.ZodType>;

const schema = mapping(fields);

/** Checks the options, and makes their paths absolute. `prefix` becomes empty, or starts with its only outer slash. */
export function parseOptions(options: FindingsOptions, root: string): z.output<typeof schema> {
  const { data, error } = schema.safeParse(options);
  if (error) throw new UsageError(error.issues.map(describeIssue).join("\n"));
  return {
    ...data,
    dir: resolve(root, data.dir),
    logo: data.logo && resolve(root, data.logo),
    junit: data.junit?.map((path) => resolve(root, path)),
    repo: data.repo?.map((clone) =>
      clone.replace(/^([\w-]+=)?(.+)$/s, (_, name = "", dir) => name + resolve(root, dir)),
    ),
  };
}

function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.code !== "unrecognized_keys") return `findings({ ${issue.path.join(".")} }): ${issue.message}`;
  const [[key = ""], names] = [issue.keys, Object.keys(fields)];
  const advice = key === "base" ? " Set `base` in Astro's own settings." : didYouMean(key, names);
  return `findings() has no option "${key}".${advice || ` Use ${oneOf(names)}.`}`;
}
