import type { Command } from "commander";
import type { Listen } from "../../site/build/run.ts";
import { command } from "../command.ts";
import { addListenOptions, addOutOption, exitOnSignal } from "../site-options.ts";
import type { Terminal } from "../terminal.ts";

export const preview = ({ print, warn }: Terminal): Command =>
  addOutOption(
    addListenOptions(command("preview", "serve a built site, under the base that it was built for", "--out site")),
    "the folder that `build` wrote",
  ).action(async ({ out, host, port }: Listen & { out: string }, self: Command) => {
    if (self.getOptionValueSource("dir") === "cli") warn("--dir has no effect here. Name the built site with --out.");
    exitOnSignal();
    const { servePreview } = await import("../../site/build/run.ts");
    print(`Serving ${out} at ${await servePreview(out, { host, port })}`);
  });
