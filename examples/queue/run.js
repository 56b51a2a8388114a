// The life of one finding, as told in docs/walkthrough.md. `npm run example -- [FOLDER]`
import { commit, download, edit, findings, folder, git, runTests, setUp, step } from "./workshop.js";

const CELL = "retry.deadline|journal";
const BROKEN = "{ name: job.name, attempt:";
const MENDED = "{ ...job, attempt:";

setUp();

step("File a finding");
findings([
  "new",
  "QU",
  "Retry drops the deadline",
  "severity=S1",
  "verification=verified",
  "evidence+=src/journal.js:7-10 (builds the next job)",
  "evidence+=contrast: src/memory.js:6 keeps it",
  `witnessedBy+=${CELL}`,
  "--body",
  "A retried job has no deadline, so it can run for ever.",
]);
commit("File QU-01");
runTests();
findings(["prove", "junit.xml"]);

step("Move the code");
git("mv", "src/journal.js", "src/journal-queue.js");
edit("src/journal-queue.js", "export function", "// Keeps each job as a line of JSON.\n\nexport function");
edit("test/cells.js", "journal.js", "journal-queue.js");
commit("Rename the journal queue");
findings(["drift", "--fix"]);
commit("Re-point citations");

step("Propose a fix");
git("switch", "--create", "keep-deadline");
edit("src/journal-queue.js", BROKEN, MENDED);
commit("Keep the deadline on retry");
findings(["affected", "--base", "main"]);

step("Merge it");
git("switch", "main");
git("merge", "--no-ff", "--message", "Merge pull request #7 from keep-deadline", "keep-deadline");
runTests();
findings(["sync", "--junit", "junit.xml"]);
findings(["prove", "junit.xml"]);
commit("Close QU-01");
git("tag", "v1.0");

step("Regress and reopen");
edit("src/journal-queue.js", `next = ${MENDED}`, `next = ${BROKEN}`);
commit("Write smaller journal lines");
runTests();
findings(["prove", "junit.xml"], { status: 1 });
findings(["sync", "--junit", "junit.xml"]);
commit("Reopen QU-01");

step("Triage");
findings(["triage", "--since", "HEAD~2"]);

step("Meet");
download("triage-2026-11-03.json");
findings(["set", "QU-01", "owner=storage"]);
commit("Take QU-01");
findings(["apply", "triage-2026-11-03.json"], { status: 1 });
commit("Triage of 2026-11-03");

step("Meet again");
findings(["set", "QU-01", "milestone=v2.1"]);
commit("Put QU-01 off");
download("triage-2026-11-10.json");
findings(["apply", "triage-2026-11-10.json"]);
findings(["apply", "triage-2026-11-03.json"], { status: 1 });
commit("Triage of 2026-11-10");

step("Release");
git("tag", "v1.1");
findings(["release-notes", "--since", "v1.0", "--until", "v1.1", "--runtime", "journal"]);

step("Publish");
findings(["build", "--junit", "junit.xml"]);

console.log(`\nThe project is in ${folder}. To see its site, run \`findings preview\` there.`);
