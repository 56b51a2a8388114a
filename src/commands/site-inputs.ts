/** The inputs that `build`, `dev` and `preview` share. */
import { join } from "node:path";
import { z } from "zod";
import { number } from "../../schema/values.ts";
import type { Context } from "./context.ts";
import { junit, option, optionalText, repos } from "./inputs.ts";

const webAddress = z.url({
  protocol: /^https?$/,
  error: "Give a whole address, such as https://example.org/findings.",
});
const isPort = (value: unknown): boolean => typeof value === "number" && value < 65536;
const port = z.custom<number>(isPort, "A port is a number from 0 to 65535.");

export const siteInputs = {
  junit,
  repos,
  base: option("path", "the path that the site is served under (default: that of its address, or /)", optionalText),
  site: option("url", "where the site is published, for feeds and link previews", webAddress.optional()),
};

export const listenInputs = {
  port: option("number", "the port, or the next free one after it", number(port).default(4321)),
  host: option("address", "the address to listen on; 0.0.0.0 opens it to the network", z.string().default("127.0.0.1")),
};

export function out(description: string) {
  return option("folder", `${description} (default: "site")`, optionalText);
}

/** The default lies beside the catalogue that was found, so that it is one folder from wherever the command is run. */
export function outputFolder(named: string | undefined, { dir, isDirFound }: Context): string {
  return named ?? (isDirFound ? join(dir, "..", "site") : "site");
}
