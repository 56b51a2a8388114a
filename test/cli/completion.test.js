import { expect, test } from "vitest";
import { decision, finding, project } from "../support/project.js";

const team = project({
  "findings/catalogue.yaml": "areas: {QU: Queues}\nruntimes: {node: {}, deno: {}}\nviews: {Open S1: severity=S1}\n",
  "findings/QU-1.md": finding("QU-1", { owner: "core", title: "Two\nlines" }),
  "findings/D-1.md": decision("D-1"),
  "findings/broken.md": "---\nid: [\n---\n",
  "other/OT-1.md": finding("OT-1"),
});
const complete = async (line) => (await team.run("completion", "bash", "--", ...line.split(" "))).stdout;

test.each([
  ["spl", ["split"]],
  ["check --st", ["--strict"]],
  ["check --format g", ["gitlab", "github"]],
  ["show ", ["D-1", "QU-1"]],
  ["show --dir other ", ["OT-1"]],
  ["show --dir=missing ", []],
  ["show QU-1 ", []],
  ["merge --dry-run QU-1 --into q", ["QU-1"]],
  ["new Q", ["QU"]],
  ["new QU Title sev", ["severity="]],
  ["set QU-1 status=f", ["status=fixed"]],
  ["set D-1 status=a", ["status=accepted"]],
  ["set QU-1 related+=D", ["related+=D-1"]],
  ["set QU-1 --runtime d", ["deno"]],
  ["list --runtime node,d", ["node,deno"]],
  ["list --owner=", ["--owner=core"]],
  ["list --not runtime=n", ["runtime=node"]],
  ["list --view O", ["Open S1"]],
  ["at src", []],
  ["nonsense ", []],
])("findings %s⇥ offers %j", async (line, expected) => {
  expect((await complete(line)).match(/^[^\t\n]+/gm) ?? []).toEqual(expected);
});

test("an id comes with its title, on one line", async () => {
  expect(await complete("show Q")).toBe("QU-1\tTwo lines\n");
});
