import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findOrigin } from "../../src/base/git/origin.ts";
import { project } from "../support/project.js";

// ssh reads the settings of the real user whatever HOME says, so this one answers as `ssh -G` would with three aliases.
const ssh = project({
  ssh: `#!/bin/sh
for host; do :; done
case $host in
  work) host=ssh.github.com;;
  office) host=git.example.test;;
  git.example.test) host=192.0.2.7;;
esac
printf 'user git\\nhostname %s\\nport 22\\n' "$host"
`,
});
chmodSync(ssh.path("ssh"), 0o755);

const repo = project();
repo.commit("Start", { "a.ts": "" });
repo.git("config", "url.https://gitlab.com/.insteadOf", "gl:");

test.each([
  ["git@github.com:team/queue.git", "https://github.com/team/queue"],
  ["https://job:secret@git.example.test:8443/team/queue.git/", "https://git.example.test:8443/team/queue"],
  ["ssh://git@ssh.github.com:443/team/queue.git", "https://github.com/team/queue"],
  ["ssh://git@altssh.gitlab.com:443/team/queue.git", "https://gitlab.com/team/queue"],
  ["git@gitlab.com_second:team/sub/queue", "https://gitlab.com/team/sub/queue"],
  ["git@work.github.com:team/queue.git", "https://github.com/team/queue"],
  ["git@gitlab.company.test:team/queue.git", "https://gitlab.company.test/team/queue"],
  ["git@git.example.test:team/queue.git", "https://git.example.test/team/queue"],
  ["git@work:team/queue.git", "https://github.com/team/queue"],
  ["office:team/queue.git", "https://git.example.test/team/queue"],
  ["gl:team/queue", "https://gitlab.com/team/queue"],
  ["git@unknown-alias:team/queue.git", undefined],
  ["git@git.example.test-work:team/queue.git", undefined],
  ["git@ssh.dev.azure.com:v3/team/project/queue", undefined],
  ["C:/clones/queue", undefined],
])("the remote %s has the web address %s", (remote, url) => {
  vi.stubEnv("PATH", ssh.dir + delimiter + process.env.PATH);
  onTestFinished(() => vi.unstubAllEnvs());
  repo.git("config", "remote.origin.url", remote);
  expect(findOrigin(repo.dir)?.url).toBe(url);
});
