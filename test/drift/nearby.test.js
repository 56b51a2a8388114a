import { expect, test } from "vitest";
import { functionAround } from "../../src/code/tracing/functions.ts";
import { findNearbyEdit } from "../../src/code/tracing/nearby.ts";
import { sourceText } from "../../src/code/tracing/source-text.ts";

/** Lines are divided by `¶`. `»` marks the function's first line, `«` its last, and HERE is the line asked about. */
test.each([
  ["TypeScript", "class A {¶  »async run(job: Job): Promise<void> {¶    if (job) {¶      HERE¶    }¶  }«¶  b() {}¶}"],
  ["a callback in a function", "»export function a(¶  x,¶): void {¶  x.each((y) => {¶    HERE¶  });¶}«¶b();"],
  ["an arrow function", "»export const a = async (x: X) => {¶  call({¶    HERE¶  });¶};«¶b();"],
  ["destructured parameters", "»function a({¶  x,¶}: Props) {¶  HERE¶}«¶b();"],
  ["a parameter's inline type", "class A {¶  »run = async (¶    x?: X & {¶      y: Y;¶    },¶  ) => {¶    HERE¶  }«¶}"],
  ["the same in a method", "class A {¶  »run(x: {¶    y: Y;¶  }): void {¶    HERE¶  }«¶}"],
  ["a parameter's default", "»const a = (x = {¶  y: 1,¶}) => {¶  HERE¶};«¶b();"],
  ["a route's handler", 'a();¶»app.get("/", (request) => {¶  for (const x of y) {¶    HERE¶  }¶});«¶b();'],
  [
    "Python",
    "class A:¶    @retry¶    »async def run(self):¶        with x:¶            HERE¶# note¶        done()«¶¶    def b(self):",
  ],
  ["prose in a docstring", '»def a():¶    """¶    This function is called with HERE¶    """«¶b()'],
  ["a method named like a keyword", "class A {¶  »select(row) {¶    HERE¶  }«¶}"],
  ["C that returns a struct", "»static struct pool *open(void) {¶  HERE¶}«"],
  ["Go", "»func (p *Pool) Close() error {¶\tgo func() {¶\t\tHERE¶\t}()¶}«¶func b() {"],
  [
    "Rust",
    "impl A {¶    »pub(crate) fn run<T>(x: T) -> R¶    where¶        T: Y,¶    {¶        match x {¶            HERE¶        }¶    }«¶}",
  ],
  [
    "Java",
    "class A {¶  »synchronized void run(int a,¶      int b) throws E {¶    try (X x = y()) {¶      HERE¶    }¶  }«¶}",
  ],
  [
    "C#",
    "class A¶{¶    »public async Task Run(int a)¶    {¶        using (x)¶        {¶            HERE¶        }¶    }«¶}",
  ],
  ["C", "static int¶»run(struct pool *p)¶{¶#ifdef X¶\ta();¶#endif¶out:¶\tHERE¶}«¶int b;"],
  ["C++", "»Pool::Pool(int a) : size(a) {¶  HERE¶}«¶int b;"],
  ["Ruby", "class A¶  »def run¶    x.each do |y|¶      a¶    end¶  rescue E¶    HERE¶  end«¶end"],
  ["Kotlin", "class A(val x: Int) {¶    »override suspend fun run() {¶        HERE¶    }«¶}"],
  ["PHP", "class A¶{¶    »public function run($a)¶    {¶        HERE¶    }«¶}"],
  ["shell", "»run() {¶  if x; then¶    HERE¶  fi¶}«¶run"],
  ["no function in a class", "data class A(val x: Int) {¶    HERE¶}"],
  ["no function in YAML", "jobs:¶  test:¶    HERE"],
  ["no function after one", "def a():¶    b()¶try:¶    HERE"],
])("the function around a line is found: %s", (_, code) => {
  const lines = code.split("¶");
  const at = (mark) => lines.findIndex((line) => line.includes(mark));
  const expected = at("»") < 0 ? undefined : { from: at("»"), to: at("«") + 1 };
  expect(functionAround(sourceText(lines.join("\n").replace(/[»«]/g, "")), at("HERE"))).toEqual(expected);
});

/** A line that starts with `+` is added, and one that starts with `-` removed. */
test.each([
  ["a guard above", "def a():¶  b()¶+  if c: return¶  HERE", "adjacent"],
  ["a line removed below", "def a():¶  HERE¶-  b()¶  c()", "adjacent"],
  ["a line added at the end", "def a():¶  HERE¶+  close()¶¶def b():¶  c()", "adjacent"],
  ["a guard far above", "def a():¶+  if z: return¶  b()¶  c()¶  d()¶  e()¶  HERE", "function"],
  ["a new decorator", "x = 1¶+@locked¶def a():¶  HERE", "adjacent"],
  ["a setting three lines off", "+a: 1¶b: 2¶c: 3¶HERE", "adjacent"],
  ["a setting four lines off", "+a: 1¶b: 2¶c: 3¶d: 4¶HERE", undefined],
  ["a comment", "def a():¶+  # Why¶+¶  HERE", undefined],
  ["a comment around the line", "a() {¶+  /*¶  b();¶  HERE¶+  */¶}", "adjacent"],
  ["a block comment above", "a() {¶+  /*¶+   * Why¶+   */¶  HERE¶}", undefined],
  ["new functions on both sides", "+def z():¶+  y()¶def a():¶  HERE¶+def b():¶+  c()", undefined],
  ["the next function", "a() {¶  HERE¶}¶b() {¶+  c();¶}", undefined],
])("%s is a nearby edit or none", (_, diff, expected) => {
  const without = (sign) =>
    sourceText(
      diff
        .split("¶")
        .filter((line) => line[0] !== sign)
        .join("\n")
        .replace(/^[+-]/gm, ""),
    );
  const [before, after] = [without("+"), without("-")];
  const from = before.lines.indexOf("HERE");
  expect(findNearbyEdit({ before, after }, { from, to: from + 1 }, after.lines.indexOf("HERE"))?.kind).toBe(expected);
});
