/** Frontmatter in the many ways that people type it, for property tests. */
import fc from "fast-check";

export const SEEDED = { seed: Number(process.env.SEED ?? 20260105), numRuns: Number(process.env.RUNS ?? 400) };

/** Words that YAML 1.1 or 1.2 would read as something else, or not at all. */
const TRAPS = [
  ..."no Off y ~ null true 0123456 1234e56 1_000 0x1F 0o17 0b11 1:30 .inf 1. +1 2026-10-24 = << !257 #12".split(" "),
  ..."*a &a @a `a` %a | > - --- ... ? a? a: :a [a] {a} a,b 'a' \"a\" a\\b $& é 😀 __proto__".split(" "),
  ...["a: b", "a #b", "- a", " a", "a\nb", "a\r\nb", "a\tb", "a\u0085b", "a\u2028b", "\u001b[0m", "\ufeffa", "a\u007f"],
];

export const anyText = fc
  .oneof(
    fc.constantFrom(...TRAPS),
    fc.array(fc.constantFrom(...TRAPS, "word", "a.ts:10"), { minLength: 2, maxLength: 4 }).map((all) => all.join(" ")),
    fc.string({ unit: fc.constantFrom(..."0123456789_.:-+eExob"), minLength: 1, maxLength: 6 }),
    fc.string({ minLength: 1 }),
  )
  .filter((text) => text === text.trimEnd());

export const anyValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    anyText,
    fc.boolean(),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.array(fc.tuple(anyText, tie("value")), { maxLength: 3 }).map(Object.fromEntries),
  ),
})).value;

const SCALARS = [
  "word",
  "two words",
  "'single ''quoted'''",
  '"double \\"quoted\\""',
  "!257",
  "#12",
  "0123456",
  "a.ts:10-20 (see #12)",
  "first\n  second",
  '"first\n  second"',
];

const LISTS = [
  " [a, b, c]",
  " [ a,b , 'c' ]",
  " [a, !257, #12,]",
  " [a] # note",
  " []",
  " [\n  a, # on a\n  b,\n  c\n  ]",
  " [\n  a,\n  b, # on b\n  ]",
  " [a,\n  b, c]",
  "\n  - a # on a\n  # between\n  - 'b'\n\n  - c",
  " # on the list\n- a\n- !257\n-   #12",
  "\n    - a",
  "\n  - >-\n    folded\n    text\n  - |\n    kept\n  - c",
  "\n  - kind: a # first\n    text: b\n    id: c\n  - {kind: d, text: e}\n  -\n    kind: f\n  -\n  - - g\n    - h",
];

const OTHERS = [
  "",
  "   ",
  " # nothing yet",
  " ~",
  " |\n  one\n  # no comment\n  two",
  " >- # header\n  one\n\n  two",
  "\n  on the next line",
  " {}",
  " {a: b, c: [d, e], f: }",
  "\n  a: b # on a\n  # between\n  'c':\n    d: e\n    f:\n  g: [h]",
];

export const typedList = fc.constantFrom(...LISTS);

/** All that follows a key's colon, without the last line's end. */
export const typedValue = fc.oneof(
  fc
    .tuple(fc.constantFrom(" ", "   "), fc.constantFrom(...SCALARS), fc.constantFrom("", "  ", " # note", "   # a: b"))
    .map((parts) => parts.join("")),
  typedList,
  fc.constantFrom(...OTHERS),
);

/** What may stand between two fields. */
export const typedGap = fc.constantFrom("", "", "\n", "# A comment.\n", "\n# key: value\n\n");

export const lineEnd = fc.constantFrom("\n", "\r\n");
export const byteOrderMark = fc.constantFrom("", "\ufeff");
