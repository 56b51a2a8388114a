import { readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { createCache, inMemory, remember, rememberEach } from "../../src/base/cache/cache.ts";
import { CACHE_LIMITS, subfolder } from "../../src/base/cache/folder.ts";
import { project } from "../support/project.js";

const newFolder = () => ({ path: project().path("cache"), owner: "findings", build: "1" });
const entriesIn = ({ path }) => readdirSync(path).filter((name) => /\.[0-9a-f]{32}/.test(name));

/** Asks for each word's length, and returns the words that had to be measured. */
function computed(cache, words, inputs = "same") {
  const missed = [];
  const compute = (missing) => missed.push(...missing) && missing.map(({ length }) => length);
  const lengths = rememberEach(cache, words, { name: "lengths", inputs, keyOf: String, compute });
  expect(lengths).toEqual(words.map(({ length }) => length));
  return missed;
}

test("a later run computes only what is new, and each key once", () => {
  const folder = newFolder();
  expect(computed(createCache(folder), ["a", "bb", "a"])).toEqual(["a", "bb"]);
  expect(computed(createCache(folder), ["ccc", "bb"])).toEqual(["ccc"]);
  expect(computed(createCache(folder), ["a", "bb", "ccc"])).toEqual([]);
});

test("other inputs, another build and another catalogue share nothing", () => {
  const folder = newFolder();
  computed(createCache(folder), ["a"]);
  expect(computed(createCache(folder), ["a"], "other")).toEqual(["a"]);
  for (const other of [{ build: "2" }, { owner: "other" }])
    expect(computed(createCache({ ...folder, ...other }), ["a"])).toEqual(["a"]);
  expect(computed(createCache(folder), ["a"])).toEqual([]);
});

test("a value comes back as it was, also where JSON would change it", () => {
  const folder = newFolder();
  const value = { absent: undefined, numbers: [Number.NaN, -0], map: new Map([["\ud800", new Set([1])]]) };
  for (const each of [value, undefined]) {
    remember(createCache(folder), "value", typeof each, () => each);
    expect(remember(createCache(folder), "value", typeof each, () => "computed again")).toStrictEqual(each);
  }
});

test("what is asked in memory is remembered, and not written", () => {
  const cache = createCache(newFolder());
  computed(cache, ["a"]);
  expect(computed(inMemory(cache), ["a", "bb"])).toEqual(["bb"]);
  expect(computed(inMemory(cache), ["a", "bb"])).toEqual([]);
  expect(computed(createCache(cache.folder), ["a", "bb"])).toEqual(["bb"]);
});

test("a file that is cut anywhere, or has any byte changed, is computed again and mended", () => {
  const folder = newFolder();
  computed(createCache(folder), ["a"]);
  const file = join(folder.path, entriesIn(folder)[0]);
  const sound = readFileSync(file);
  for (let at = 0; at < sound.length; at += 3) {
    for (const damaged of [sound.subarray(0, at), sound.with(at, sound[at] ^ 1)]) {
      writeFileSync(file, damaged);
      expect(computed(createCache(folder), ["a"])).toEqual(["a"]);
    }
  }
  expect(computed(createCache(folder), ["a"])).toEqual([]);
});

test("a sound file under the name of another is not believed", () => {
  const folder = newFolder();
  for (const inputs of ["one", "other"]) remember(createCache(folder), "value", inputs, () => inputs);
  const files = entriesIn(folder).map((name) => join(folder.path, name));
  for (const [index, bytes] of files.map((file) => readFileSync(file)).entries())
    writeFileSync(files[1 - index], bytes);
  expect(remember(createCache(folder), "value", "one", () => "one")).toBe("one");
});

const UNWRITABLE = ["file/cache", ...(process.platform === "linux" ? ["/proc/findings/cache"] : [])];

test.each(UNWRITABLE)("a folder that can't be written only costs time: %s", (path) => {
  const folder = { ...newFolder(), path: resolve(project({ file: "" }).dir, path) };
  for (let run = 0; run < 2; run++) expect(computed(createCache(folder), ["a"])).toEqual(["a"]);
  expect(subfolder(folder, "code")).toBeUndefined();
});

test("a table forgets what was least recently used, and a small question doesn't shrink it", () => {
  const cache = createCache();
  const words = (prefix) => Array.from({ length: 2000 }, (_, index) => prefix + index);
  for (const batch of [words("old"), words("new"), ["one"]]) computed(cache, batch);
  expect(computed(cache, words("new"))).toEqual([]);
  expect(computed(cache, words("old"))).toEqual(words("old").slice(0, 501));
});

test("the folder keeps few entries of a kind, few subfolders, and no more bytes than its limit", () => {
  const folder = newFolder();
  for (let inputs = 0; inputs < 10; inputs++) computed(createCache(folder), ["a"], inputs);
  expect(entriesIn(folder)).toHaveLength(CACHE_LIMITS.filesOfAKind);

  for (const name of entriesIn(folder)) truncateSync(join(folder.path, name), CACHE_LIMITS.bytes * 0.4);
  for (let owner = 0; owner < 10; owner++) subfolder({ ...folder, owner: String(owner) }, "code");
  const areFolders = entriesIn(folder).map((name) => statSync(join(folder.path, name)).isDirectory());
  expect(areFolders.filter(Boolean)).toHaveLength(CACHE_LIMITS.subfolders);
  expect(areFolders).toHaveLength(CACHE_LIMITS.subfolders + 2);
});

test("what a killed run was writing is cleared, and what another run is writing, or is not ours, is not", () => {
  const folder = newFolder();
  computed(createCache(folder), ["a"]);
  const [killed, running] = ["0", "1"].map((digit) => `${entriesIn(folder)[0]}.${digit.repeat(36)}`);
  for (const name of [killed, running, "notes.txt"]) writeFileSync(join(folder.path, name), "");
  for (const name of [killed, "notes.txt"]) utimesSync(join(folder.path, name), 0, 0);
  computed(createCache(folder), ["bb"]);
  expect([killed, running, "notes.txt"].filter((name) => readdirSync(folder.path).includes(name))).toEqual([
    running,
    "notes.txt",
  ]);
});

test("in memory, values for two inputs that are asked for by turns are each computed once", () => {
  const cache = createCache();
  const computed = [];
  for (const commit of ["base", "head", "base", "head"]) remember(cache, "traces", commit, () => computed.push(commit));
  expect(computed).toEqual(["base", "head"]);
});
