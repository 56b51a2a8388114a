import type { Diagnostic } from "../../base/text/diagnostic.ts";
import type { Site, SiteOptions } from "../site.ts";
import type { Theme } from "./assets.ts";

/** A catalogue, and its place in an Astro project. */
export interface Mount extends SiteOptions, Theme {
  /** Where the routes start, under Astro's base: empty, or such as `/defects`. */
  prefix: string;
  /** The site, if the caller has gathered it and reported on it already. */
  ready?: Site;
  /** Hears the catalogue's problems, each time that it is read. */
  report?(diagnostics: Diagnostic[]): void;
}
