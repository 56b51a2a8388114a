import { readFileSync } from "node:fs";
import { z } from "zod";
import { defineCommand } from "../../commands/define.ts";
import { operand, texts } from "../../commands/inputs.ts";
import { candidates } from "../completion/candidates.ts";
import type { CliContext } from "../run-command.ts";

export default defineCommand({
  examples: ["bash", "fish | source"],
  input: {
    shell: operand("shell", "the shell that will load it", z.enum(["bash", "zsh", "fish"])),
    words: operand("words", "after --, a command line to list the candidates for", texts.optional()),
  },

  async run({ shell, words }, { programFor }: CliContext) {
    if (!words) return readFileSync(new URL(`../completion/findings.${shell}`, import.meta.url), "utf8").trimEnd();
    return candidates(await programFor(words[0] ?? ""), words)
      .filter(({ name }) => !/[\t\r\n]/.test(name))
      .map(({ name, meaning }) => (meaning ? `${name}\t${meaning.replace(/\s+/g, " ")}` : name))
      .join("\n");
  },

  formats: { text: (lines) => lines },
});
