import { expect, test } from "vitest";
import { followBlock } from "../../src/code/tracing/follow-block.ts";
import { sourceText } from "../../src/code/tracing/source-text.ts";

const SAVE = "await store.saveCheckpoint(session);";
const [CITED, EDITED] = [`${SAVE} <<`, "await store.saveCheckpoint(session, true);"];
const fn = (name, ...body) => [`function ${name}() {`, ...body.map((line) => `  ${line}`), "}", ""].join("\n");

/** In each case, `<<` marks the cited line, and where it should be found if anywhere. */
test.each([
  ["its twin stays", [fn("a", SAVE), fn("b", CITED)], [fn("z"), fn("a", SAVE), fn("b", CITED)]],
  ["a twin is added above", [fn("b", CITED)], [fn("a", SAVE), fn("b", CITED)]],
  ["a twin is added below", [fn("a", CITED), fn("c")], [fn("a", CITED), fn("b", SAVE), fn("c")]],
  ["its twin is deleted", [fn("a", CITED), fn("b", SAVE), fn("c")], [fn("z"), fn("a", CITED), fn("c")]],
  ["it swaps places with its twin", [fn("a", CITED), fn("b", SAVE)], [fn("b", SAVE), fn("a", CITED)]],
  ["its function is renamed", [fn("a", SAVE), fn("b", CITED)], [fn("a", SAVE), fn("c", CITED)]],
  ["it is deleted and its twin stays", [fn("a", SAVE), fn("b", CITED), fn("c")], [fn("a", SAVE), fn("c")]],
  ["it is deleted and its twin takes its place", [fn("a", CITED), fn("b", SAVE)], [fn("b", SAVE)]],
  ["it is edited and its twin stays", [fn("a", CITED), fn("b", SAVE)], [fn("a", EDITED), fn("b", SAVE)]],
  ["it is edited after being copied", [fn("a", CITED), fn("c")], [fn("a", EDITED), fn("old", SAVE), fn("c")]],
  ["other code replaces it, and its text is elsewhere", [fn("a", CITED), fn("c")], [fn("a", "skip();"), fn("c", SAVE)]],
  [
    "it and the line above are replaced",
    [fn("a", "one();", CITED, "two();"), fn("c")],
    [fn("a", "x();", "y();", "two();"), fn("c", SAVE)],
  ],
  ["it is replaced between blank lines", ["one();\n", `${CITED}\n`, "two();"], ["one();\n", "x();\n", "two();", SAVE]],
  ["it moves and leaves nothing behind", [fn("a", "one();", CITED), fn("c")], [fn("a", "one();"), fn("c", CITED)]],
  ["a guard is put above it", [fn("a", CITED), fn("c")], [fn("a", "if (done) return;", CITED), fn("c")]],
  [
    "a guard that ends as its own block does is put above it",
    [fn("a", "if (b) {", "  open();", `  ${CITED}`, "}"), fn("c")],
    [fn("a", "if (b) {", "  open();", "  if (done) {", "    return;", "  }", `  ${CITED}`, "}"), fn("c")],
  ],
  [
    "comments are put between it and the line below",
    ["const a = 1;", CITED, "close();"],
    ["const a = 2;", CITED, "// Why", "// and how", "close();"],
  ],
  [
    "it is extracted with its neighbours",
    [fn("a", "one();", CITED, "two();"), fn("c")],
    [fn("a", "helper();"), fn("c"), fn("helper", "one();", CITED, "two();")],
  ],
  [
    "only its neighbours tell it from a new twin",
    [fn("a", "if (x) {", "  log();", `  ${CITED}`, "}"), fn("c", "log();")],
    [fn("a", "if (y) {", `  ${SAVE}`, "}", "if (z) {", "  log();", `  ${CITED}`, "}"), fn("c", "log();")],
  ],
  [
    "its twin has come to look as it did",
    [fn("a", "x();", SAVE, "x();", "x();", CITED, "y();", "y();", "y();")],
    [fn("a", "z();", "z();", SAVE, "y();", "y();", "z();", SAVE, "z();", "z();")],
  ],
  [
    "its twin has got the line that was below it",
    [fn("a", SAVE, "one();"), fn("b", "open();", CITED, "two();")],
    [fn("a", SAVE, "two();"), fn("b", "open();", "log();", SAVE, "three();")],
  ],
  ["one of two is left, under a new name", [fn("a", SAVE), fn("b", CITED), fn("c")], [fn("x", SAVE), fn("c")]],
  ["it is doubled", [fn("a", "open();", CITED, "close();")], [fn("a", "open();", SAVE, SAVE, "close();")]],
  ["it is slight, and turns up elsewhere", [fn("a", "return; <<"), fn("b")], [fn("a"), fn("b", "return;")]],
])("a line is found as itself or not at all when %s", (_, before, after) => {
  const read = (functions) => {
    const text = functions.join("\n");
    return [sourceText(text.replace(" <<", "")), text.split("\n").findIndex((line) => line.endsWith("<<"))];
  };
  const [[old, from], [now, expected]] = [read(before), read(after)];
  expect(followBlock({ before: old, after: now }, { from, to: from + 1 }) ?? -1).toBe(expected);
});
