import { expect, test } from "vitest";
import { importing, table } from "../support/importing.js";
import { project } from "../support/project.js";

const audit = (...rows) => ({ "audit.md": table("ID | Title | Status | Evidence", ...rows) });

test.each([
  ["an empty folder", () => {}],
  ["a new catalogue", (repository) => repository.run("init")],
])("in %s, git gives the repository, the paths' root and a short name's path", async (_, prepare) => {
  const repository = project();
  repository.commit("Add the code", { "libs/net/src/pool.ts": "", "libs/net/src/dial.ts": "" });
  repository.git("remote", "add", "origin", "git@gitlab.com:acme/shop.git");
  await prepare(repository);
  const { catalogue, records, guesses } = await importing(
    audit("Q-1 | One | Open | net/src/pool.ts:1; dial.ts:2", "Q-2 | Two | Open | net/src/gone.ts:3"),
    {},
    repository,
  );
  expect(Object.values(catalogue.config.repositories)).toMatchObject([
    { url: "https://gitlab.com/acme/shop", root: "libs" },
  ]);
  expect(records["Q-1"].evidence[1].text).toBe("net/src/dial.ts:2");
  expect(guesses).toEqual(["Q-2 missing-path"]);
});

test("a short name takes its whole path from a later item", async () => {
  const { records } = await importing(audit("Q-1 | One | Open | pool.ts:12 opens it; net/src/pool.ts:40 keeps it"));
  expect(records["Q-1"].evidence[0].text).toBe("net/src/pool.ts:12 opens it");
});

test("tests and merge requests are taken from evidence that plainly gives them", async () => {
  const { records, guesses } = await importing(
    audit(
      "Q-1 | One | Open | conformance: retry.late on go-redis / go-sql — it hangs; conformance: retry.soon on go-sql — passes",
      "Q-2 | Two | Fixed | a/b.ts:1 (fixed in !12); conformance: retry.late on go-sql — proves the fix. go-redis is not proof",
    ),
  );
  expect(records["Q-1"].witnessedBy).toEqual(["retry.late|go-redis", "retry.late|go-sql"]);
  expect(records["Q-2"]).toMatchObject({ provenBy: ["retry.late|go-sql"], fixedIn: ["!12"] });
  expect(guesses).toEqual(["Q-1 derived-witness", "Q-2 derived-proof", "Q-2 derived-fix"]);
});

test("runtimes are proposed from the legend and the cited folders, for review", async () => {
  const { "audit.md": rows } = audit("Q-1 | One | Open | hosts/edge/a.ts:1; runtime-go/b.go:2");
  const { catalogue, guesses } = await importing({
    "audit.md": `# Audit\n\n## Legend\n\n- Runtimes: Edge = the runtime in hosts/edge/.\n\n## All\n\n${rows}`,
  });
  expect(catalogue.config.runtimes).toMatchObject({ edge: { paths: ["hosts/edge/"] }, go: { paths: ["runtime-go/"] } });
  expect(guesses).toEqual(["catalogue.yaml proposed-runtimes", "Q-1 derived-runtimes"]);
});
