import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { splitCode } from "../../src/base/text/plain-text.ts";
import { findCitations } from "../../src/catalogue/model/cite.ts";
import { findIds } from "../../src/catalogue/model/ids.ts";
import { columns } from "../../src/commands/output/style.ts";
import { readAdr } from "../../src/import/formats/adr/document.ts";
import { assemble } from "../support/catalogue.js";
import { finding } from "../support/project.js";

const PIECES = [
  ..."()[]`:,;.-–/#~+@|\\\"' \n",
  ...[
    "a",
    "é",
    "Q",
    "L",
    "1",
    "84",
    "0",
    "a.ts",
    "src/",
    "../",
    ", ",
    "QU-",
    "QU-1",
    "pkg@1.0.0 ",
    "https://",
    " line ",
  ],
];
const piece = fc.constantFrom(...PIECES);
const texts = fc.array(piece, { maxLength: 40, size: "max" }).map((pieces) => pieces.join(""));
const SEEDED = { seed: 1, numRuns: 3000 };

const inOrder = (spans, text) =>
  spans.every(({ from, to }, index) => (spans[index - 1]?.to ?? 0) <= from && from < to && to <= text.length);

describe("for any text", () => {
  test("citations stand in order, and their spans hold their numbers", () => {
    const holds = (text) => {
      const citations = findCitations(text, { path: "src/first.ts" });
      expect(
        inOrder(
          citations.map(({ span }) => span),
          text,
        ),
      ).toBe(true);
      for (const { start, end, linesSpan } of citations.filter(({ start }) => start)) {
        const numbers = text.slice(linesSpan.from, linesSpan.to).match(/\d+/g).map(Number);
        expect([numbers[0], numbers.at(-1)]).toEqual([start, end]);
      }
    };
    fc.assert(fc.property(texts, holds), SEEDED);
  });

  test("an id is found as it is typed, and never as part of a longer number or word", () => {
    const holds = (text) => {
      for (const { id, from, to } of findIds(text)) {
        expect(text.slice(from, to)).toBe(id);
        expect((text[from - 1] ?? "") + (text[to] ?? "")).not.toMatch(/[\p{L}\p{N}]/u);
      }
    };
    fc.assert(fc.property(texts, holds), SEEDED);
  });

  test("cutting out code loses nothing but backticks", () => {
    const holds = (text) => {
      const parts = splitCode(text);
      expect(inOrder(parts, text)).toBe(true);
      expect(
        parts
          .map(({ from, to }) => text.slice(from, to))
          .join("")
          .replaceAll("`", ""),
      ).toBe(text.replaceAll("`", ""));
    };
    fc.assert(fc.property(texts, holds), SEEDED);
  });

  test("a record with it spliced in is read, or refused at a line that it has", () => {
    const sound = finding("QU-1");
    const holds = (text, at) => {
      const spliced = sound.slice(0, at) + text + sound.slice(at);
      const { catalogue, diagnostics } = assemble({ "QU-1.md": spliced });
      expect(catalogue.records.length + diagnostics.length).toBeGreaterThan(0);
      expect(diagnostics.filter(({ line }) => !(line >= 1 && line <= spliced.split("\n").length))).toEqual([]);
    };
    fc.assert(fc.property(texts, fc.nat(sound.length), holds), { ...SEEDED, numRuns: 500 });
  });
});

// A parser that went back over its input would take hours on these, where one pass takes a moment.
describe("after half a megabyte of one repeated pattern", () => {
  const patterns = [
    ...PIECES,
    ...fc
      .sample(fc.array(piece, { minLength: 2, maxLength: 4 }), { seed: 1, numRuns: 40 })
      .map((each) => each.join("")),
  ];
  const repeated = (pattern) => pattern.repeat(500_000 / pattern.length);

  test.each([...patterns, "a.ts:1, ", "(:1", "a/a.ts:1 ", "A-1-", "``a`"])(
    "%j, a citation, an id and code are still found",
    (pattern) => {
      const text = `${repeated(pattern)} then w/last.ts:7 and ZZ-9 \`\`\` \`end\``;
      expect(findCitations(text).at(-1)).toMatchObject({ path: "w/last.ts", start: 7 });
      expect(findIds(text).at(-1).id).toBe("ZZ-9");
      expect(splitCode(text).at(-1)).toMatchObject({ code: true, from: text.length - 4 });
    },
  );
});

test("a record with 50,000 mistakes of one kind is told the first 200", () => {
  const ids = Array.from({ length: 50_000 }, (_, index) => `QU-${index + 2}`);
  const { diagnostics } = assemble({ "QU-1.md": finding("QU-1", { body: ids.join(" "), related: ids.join(",") }) });
  const told = (rule) => diagnostics.filter((each) => each.rule === rule).length;
  expect([told("unknown-mention"), told("unknown-relation")]).toEqual([200, 200]);
});

describe("half a megabyte of padding loses nothing around it", () => {
  const padding = (pattern) => pattern.repeat(500_000 / pattern.length);

  test.each(["\n", "\r\n", " \n"])("%j in frontmatter", (pattern) => {
    const text = finding("QU-1").replace("\n---", `\n${padding(pattern)}owner: core\n---`);
    const { catalogue, diagnostics } = assemble({ "QU-1.md": text });
    expect([catalogue.records[0].owner, catalogue.records[0].body.trim(), diagnostics]).toEqual([
      "core",
      "It goes wrong.",
      [],
    ]);
  });

  test("spaces in a cell on the terminal", () => {
    expect(columns([[`a${padding(" ")}b \n c`]]).replace(padding(" "), "…")).toBe("a…b c");
  });

  test.each([" ", "<!--"])("%j in an ADR's metadata and sections", (pattern) => {
    const lines = ["# Poll", `Date: x${padding(pattern)}x`, `Note${padding(pattern)}x`, "## Status", "Accepted"];
    const text = [...lines, "## Context", `x${padding(pattern)}x`].join("\n\n");
    expect(readAdr({ file: "0001-poll.md", text }).entries.at(-1)).toMatchObject({ key: "status", value: "Accepted" });
  });
});
