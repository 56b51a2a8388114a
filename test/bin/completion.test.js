import { spawn } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { installed } from "../support/programs.js";
import { BIN, ENV, finding, project } from "../support/project.js";

/** Completion goes to the real bin. Any other command prints the arguments that the shell gave it. */
const WRAPPER = `#!/bin/sh
if [ "$1" = completion ]; then exec "${process.execPath}" "${BIN}" "$@"; fi
printf 'GOT'; printf '<%s>' "$@"; printf 'END\\n'
`;
const SHELLS = {
  bash: ["bash --norc -i", 'eval "$(findings completion bash)"'],
  zsh: ["zsh -f -i", 'autoload -U compinit; compinit -u -D; eval "$(findings completion zsh)"'],
  fish: ["fish --no-config -i", "findings completion fish | source"],
};
const TYPED = [
  ["spl\t", "<split>"],
  ["set QU\tstat\tf\t", "<set><QU-1><status=fixed>"],
  ["list --view O\t", "<list><--view><Open $(touch ran); S1>"],
  ["at sour\t", "<at><source.ts>"],
];

for (const [shell, [start, load]] of Object.entries(SHELLS)) {
  // util-linux's `script` gives the shell a terminal.
  test.runIf(installed(shell) && installed("script"))(
    `Tab completes commands, ids, values and files in ${shell}`,
    async () => {
      const team = project({
        "bin/findings": WRAPPER,
        "findings/catalogue.yaml": "views: {Open $(touch ran); S1: severity=S1}\n",
        "findings/QU-1.md": finding("QU-1", { title: "Retry: drops it" }),
        "source.ts": "",
      });
      chmodSync(team.path("bin/findings"), 0o755);
      const env = { ...ENV, HOME: project().dir, TERM: "xterm", PATH: team.path("bin") + delimiter + ENV.PATH };
      const terminal = spawn("script", ["--quiet", "--command", start, "/dev/null"], { cwd: team.dir, env });
      onTestFinished(() => terminal.kill("SIGKILL"));
      let screen = "";
      terminal.stdout.on("data", (chunk) => (screen += chunk));
      const enter = async (line) => {
        screen = "";
        terminal.stdin.write(`${line}\r`);
        await expect.poll(() => screen, { timeout: 60_000 }).toMatch(/GOT.*END/);
        return /GOT(.*)END/.exec(screen)[1];
      };

      await enter(`${load}; findings loaded`);
      for (const [keys, expected] of TYPED) expect(await enter(`findings ${keys}`)).toBe(expected);
      expect(team.snapshot()).not.toHaveProperty("ran");
    },
  );
}
