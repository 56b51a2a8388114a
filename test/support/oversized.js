import { MOST_EVIDENCE_ITEMS } from "../../schema/record.ts";
import { finding } from "./project.js";

export const withYaml = (yaml) => finding("QU-1").replace("\n---", () => `\n${yaml}\n---`);
const withBody = (body) => finding("QU-1", { body });
export const brackets = (depth) => `${"[".repeat(depth)}x${"]".repeat(depth)}`;
export const items = (amount) => Array.from({ length: amount }, (_, index) => `src/a.ts:${index + 1}`);
export const steps = (depth, line) =>
  Array.from({ length: depth }, (_, level) => " ".repeat(level * (line.startsWith("-") ? 2 : 1)) + line).join("\n");
const BOMB = `extra:\n  a0: &a0 [x, x]\n${Array.from({ length: 40 }, (_, n) => `  a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n")}`;

const TOO_DEEP = "nests more than 200 levels deep";

/** Files past a limit: what each is, its name, a function that gives its text, and the cause that must be named. */
export const OVERSIZED = [
  ["a 100 MB record", "QU-1.md", () => withBody("word ".repeat(20_000_000)), "is 100 MB, and the limit is 1 MB"],
  ["an alias bomb", "QU-1.md", () => withYaml(BOMB), "expand to more than 100 values"],
  ["an alias bomb in catalogue.yaml", "catalogue.yaml", () => BOMB, "expand to more than 100 values"],
  ["an alias inside itself", "QU-1.md", () => withYaml("extra: &a {b: *a}"), "contain themselves"],
  ["50,000 nested brackets in YAML", "QU-1.md", () => withYaml(`tags: ${brackets(50_000)}`), TOO_DEEP],
  ["50,000 nested brackets in a body", "QU-1.md", () => withBody(brackets(50_000)), TOO_DEEP],
  ["100,000 nested quotes", "QU-1.md", () => withBody(`${"> ".repeat(100_000)}x`), TOO_DEEP],
  ["100,000 nested quotes in the introduction", "README.md", () => `${">".repeat(100_000)}x`, TOO_DEEP],
  ["100,000 nested lists", "QU-1.md", () => withBody(`${"- ".repeat(100_000)}x`), TOO_DEEP],
  ["100,000 nested emphases", "QU-1.md", () => withBody(`${"*a ".repeat(100_000)}x${" a*".repeat(100_000)}`), TOO_DEEP],
  [
    "100,000 nested emphases in the introduction",
    "README.md",
    () => `${"_a ".repeat(100_000)}x${" a_".repeat(100_000)}`,
    TOO_DEEP,
  ],
  [
    "100,000 stars on each side of a word",
    "QU-1.md",
    () => withBody(`${"*".repeat(100_000)}x${"*".repeat(100_000)}`),
    TOO_DEEP,
  ],
  ["lists nested by indentation", "QU-1.md", () => withBody(steps(900, "- x")), TOO_DEEP],
  ["keys nested by indentation", "QU-1.md", () => withYaml(steps(1300, "extra:")), TOO_DEEP],
  [
    "too much evidence",
    "QU-1.md",
    () => finding("QU-1", { evidence: items(MOST_EVIDENCE_ITEMS + 1) }),
    "at most 1000 items",
  ],
];
