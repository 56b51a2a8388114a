import { defineCommand } from "../../commands/define.ts";
import { listenInputs, out, outputFolder } from "../../commands/site-inputs.ts";

export default defineCommand({
  examples: ["--out site"],
  input: { ...listenInputs, out: out("the folder that `build` wrote") },

  async run({ host, port, ...input }, context) {
    if (!context.isDirFound) context.warn("--dir has no effect here. Name the built site with --out.");
    const out = outputFolder(input.out, context);
    context.exitOnSignal?.();
    const { servePreview } = await import("../../site/build/run.ts");
    return { out, address: await servePreview(out, { host, port }) };
  },

  formats: { text: ({ out, address }) => `Serving ${out} at ${address}` },
});
