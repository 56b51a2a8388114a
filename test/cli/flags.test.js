import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.ts";
import { finding, project } from "../support/project.js";

const team = project({ "findings/QU-1.md": finding("QU-1", { runtimes: ["a"] }) });
const { commands } = await createProgram({});

test.each(commands.map((command) => command.name()))(
  "%s refuses two values for a flag that takes one",
  async (name) => {
    expect(await team.run(name, "--dir", "a", "--dir=b")).toEqual({
      status: 2,
      stdout: "",
      stderr: "error  Both --dir a and --dir b were given, and only one can hold. Leave one out.\n",
    });
  },
);

test.each([
  ["renumber QU-1 --alias --no-alias", 2, "Both --alias and --no-alias were given"],
  ["set QU-1 owner=a Owner=b", 2, "Both owner=a and Owner=b were given"],
  ["set QU-1 body=a --body b", 2, "Both body=a and body=b were given"],
  ["new QU Title body=a --body b", 2, "Both body=b and body=a were given"],
  ["set QU-1 evidence.1=a evidence.1.text=b", 2, "Both evidence.1=a and evidence.1.text=b were given"],
  ["set QU-1 evidence.1= evidence.1.kind=live", 2, "Both evidence.1= and evidence.1.kind=live were given"],
  ["new QU Title tags+=a tags=b", 2, "Both tags+=a and tags=b were given"],
  ["import a.csv --map A=severity --map A=status", 2, '--map gives "A" two fields.'],
  ["check --dir=", 2, "--dir is empty."],
  ["set , owner=a", 2, '"," names no record.'],
  ["verify ,", 2, '"," names no record.'],
  ["review , --accept", 2, '"," names no record.'],
  ["set QU-1 tags= tags=a tags+=b --dry-run", 0, "Would change 1 record."],
  ["list --format json --format json", 0, ""],
  ["list --severity S1 --severity S2", 0, "1 of 1 finding."],
  ["list --only", 0, "--only has no effect without --runtime"],
])("%s exits with %i", async (line, status, message) => {
  expect(await team.run(...line.split(" "))).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test("a flag that needs another names one that its command has", () => {
  const unknown = commands.flatMap(({ options }) =>
    options
      .flatMap(({ description }) => /^with (--[^:]+):/.exec(description)?.[1].match(/--[\w-]+/g) ?? [])
      .filter((flag) => !options.some(({ long }) => long === flag)),
  );
  expect(unknown).toEqual([]);
});
