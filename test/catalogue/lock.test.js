import { existsSync, mkdirSync, readdirSync, rmdirSync, utimesSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { parseEdit } from "../../src/authoring/edit/parse-edit.ts";
import { planSet } from "../../src/authoring/edit/set.ts";
import { changeCatalogue } from "../../src/catalogue/change-catalogue.ts";
import { withLock } from "../../src/catalogue/write/lock.ts";
import { renumber } from "../../src/index.ts";
import { finding, project } from "../support/project.js";

test("callers in one process take turns from loading to writing", async () => {
  const team = project({ "findings/QU-1.md": finding("QU-1") });
  const addTag = (tag) =>
    changeCatalogue(team.path("findings"), {}, async (loaded, save) => {
      await sleep(100);
      save(planSet(loaded, ["QU-1"], [parseEdit(`tags+=${tag}`)]).files);
    });
  await Promise.all(["a", "b", "c"].map(addTag));
  expect((await team.json("show", "QU-1")).tags.sort()).toEqual(["a", "b", "c"]);
});

test("two renumberings wait for the lock, and then take different ids", async () => {
  const team = project({ "findings/QU-1.md": finding("QU-1"), "findings/QU-2.md": finding("QU-2", { title: "Leak" }) });
  const [dir, before] = [team.path("findings"), team.snapshot()];
  const { waiting } = await withLock(dir, async () => {
    const waiting = Promise.all(["QU-1", "QU-2"].map((old) => renumber(old, undefined, { dir })));
    await sleep(100);
    expect(team.snapshot()).toMatchObject(before);
    return { waiting };
  });
  await waiting;
  expect(readdirSync(dir)).toEqual(["QU-3.md", "QU-4.md"]);
});

test("a caller that has waited in vain is told why, while reading and dry runs go on", async () => {
  const team = project({ "findings/QU-1.md": finding("QU-1") });
  await withLock(team.path("findings"), async () => {
    await expect(withLock(team.path("findings"), () => {}, 0)).rejects.toThrow("another command is still changing");
    expect((await team.run("set", "QU-1", "owner=core", "--dry-run")).status).toBe(0);
  });
});

test("a change that fails leaves neither its lock nor the folders made for it", async () => {
  const team = project();
  const fail = () => Promise.reject(new Error("Refused."));
  await expect(changeCatalogue(team.path("docs/findings"), { create: true }, fail)).rejects.toThrow("Refused.");
  expect(readdirSync(team.dir)).toEqual([]);
});

test("a caller whose lock was taken over writes nothing, and leaves the new holder's lock alone", async () => {
  const team = project({ "findings/QU-1.md": finding("QU-1") });
  const lock = team.path("findings/.findings.lock");
  const change = changeCatalogue(team.path("findings"), {}, (_loaded, save) => {
    rmdirSync(lock);
    mkdirSync(lock);
    save([{ path: "QU-2.md", text: finding("QU-2") }]);
  });
  await expect(change).rejects.toThrow("another has taken its turn");
  expect([Object.keys(team.snapshot()), existsSync(lock)]).toEqual([["findings/QU-1.md"], true]);
});

test("what a killed writer staged is cleared, though a running process has its id by now", async () => {
  const staged = `findings/AP/.AP-1.md.${process.ppid}.staged`;
  const team = project({ "findings/QU-1.md": finding("QU-1"), [staged]: "Half" });
  mkdirSync(team.path("findings/.findings.lock"));
  utimesSync(team.path("findings/.findings.lock"), 0, 0);
  await team.run("set", "QU-1", "owner=core");
  expect(Object.keys(team.snapshot())).toEqual(["findings/QU-1.md"]);
});
