import { expect, test } from "vitest";
import { bodyFromJira } from "../../src/import/formats/jira-markup.ts";
import { importing, refusalOf, summarise } from "../support/importing.js";

const API = "https://example.test/api/v4/projects";
const issue = (iid, more) => ({ iid, project_id: 4, title: `Issue ${iid}`, state: "closed", ...more });
const duplicateOf = (address) => ({ _links: { closed_as_duplicate_of: `${API}/${address}` } });

test("GitLab's duplicate and moved issues are withdrawn, and only its own project's numbers are ids", async () => {
  const issues = [
    issue(1, { moved_to_id: null }),
    issue(2, duplicateOf("4/issues/1")),
    issue(3, duplicateOf("9/issues/1")),
    issue(4, { moved_to_id: 77 }),
    issue(5, { state: "opened", ...duplicateOf("4/issues/1") }),
  ];
  const result = await importing({ "a.json": JSON.stringify(issues) }, { prefix: "GL" });
  expect(summarise(result, "status", "duplicateOf")).toEqual([
    "GL-1 fixed ",
    "GL-2 withdrawn GL-1",
    "GL-3 withdrawn ",
    "GL-4 withdrawn ",
    "GL-5 open ",
  ]);
});

test("one issue with no number, and a NUL in a title, spoil no other", async () => {
  const issues = [issue(1, { moved_to_id: 7 }), issue(2, { title: "Cut\0" }), issue(null)];
  const result = await importing({ "a.json": JSON.stringify(issues) });
  expect(summarise(result, "status", "title").slice(0, 2)).toEqual(["F-1 withdrawn Issue 1", "F-2 fixed Cut"]);
});

const [one, two] = [1, 2].map((number) => JSON.stringify({ number, title: `Brackets ][ ${number}`, state: "open" }));

test.each([
  ["lists back to back", `[${one}][${two}]`],
  ["lists on their own lines, with an empty last one", `[${one}]\n[${two}]\n[]\n`],
  ["a list of lists", `[[${one}],[${two}]]`],
  ["a search's results back to back", `{"total_count":2,"items":[${one}]}{"total_count":2,"items":[${two}]}`],
  ["a list of a search's results", `[{"total_count":2,"items":[${one}]},{"total_count":2,"items":[${two}]}]`],
  ["an issue to a line", `${one}\n${two}\n`],
  ["GraphQL's nodes", [one, two].map((node) => `{"data":{"repository":{"issues":{"nodes":[${node}]}}}}`).join("")],
  ["pages that overlap", `[${one}][${one},${two}]`],
])("paged output is read whole: %s", async (_, text) => {
  expect((await importing({ "a.json": text })).created).toEqual(["F-1", "F-2"]);
});

test("a last page that is cut short stops the import at its line", async () => {
  expect(await refusalOf({ "a.json": `[${one}]\n[${two}` })).toMatch(/^2: This is not valid JSON/);
});

test.each([
  [1, `// exported\n[\n${one},\n${two}\n]`],
  [3, `[\n${one},\n{"number": NaN},\n${two}\n]`],
  [3, `[\n${one},\n{"number": 2,},\n${two}\n]`],
])("a fault in line %i of JSON is reported there", async (line, text) => {
  expect(await refusalOf({ "a.json": text })).toMatch(new RegExp(`^${line}: This is not valid JSON`));
});

test.each([
  ["[https://example.test/a|https://example.test/a|smart-link]", "<https://example.test/a>"],
  ["[the log|https://example.test/a b|smart-card]", "[the log](https://example.test/a%20b)"],
  ["[https://example.test/a_b_c]", "<https://example.test/a_b_c>"],
  ["[run|javascript:alert(1)] a[0|1]", "\\[run|javascript:alert(1)] a\\[0|1]"],
  ["Ask [~ops] or [~accountid:5b10:ac]", "Ask `@ops` or `@5b10:ac`"],
  ["{quote}One\n\nTwo{quote}\nThree", "> One\n>\n> Two\n\nThree"],
  ["bq. One\nTwo", "> One\n\nTwo"],
  ["See [^trace.log] and !shot 1.png|width=300!", "See `trace.log` and `shot 1.png`"],
  ["!https://example.test/a.png!", "![](https://example.test/a.png)"],
  ["* One\n*# Two\n* Three", "- One\n  1. Two\n- Three"],
  ["||A||B||\n|[x|https://example.test]|2|", "| A | B |\n| - | - |\n| [x](https://example.test) | 2 |"],
  ["-gone- a-b-c {color:red}_now_{color} <b>", "~~gone~~ a-b-c *now* \\<b>"],
  ["{noformat}*a* ```{noformat}", "````\n*a* ```\n````"],
])("Jira's %j becomes markdown", (wiki, markdown) => {
  expect(bodyFromJira(wiki)).toBe(markdown);
});

test("a Jira comment opens with its author and date, and an attachment is a link", async () => {
  const cells =
    "Ops,5b10,22/Sep/25 9:26 AM;5b10;Seen; see [^a.log],22/Sep/25 9:30 AM;5b10;a.log;https://example.test/1";
  const { records } = await importing({
    "a.csv": `Issue key,Summary,Reporter,Reporter Id,Comment,Attachment\nW-1,One,${cells}\n`,
  });
  expect(records["W-1"].body).toBe(
    "## Comment\n\n`@Ops`, 22/Sep/25 9:26 AM:\n\nSeen; see [a.log](https://example.test/1)",
  );
  expect(records["W-1"].extra.Attachment).toBe("a.log (https://example.test/1)");
});
