// A catalogue for several clones to work on, the edits that they make, and what those edits amount to.
import { finding } from "./project.js";

const RUNTIMES = ["a", "b", "c"];
export const SHARED_RECORDS = 8;
const code = (name) => Array.from({ length: 40 }, (_, line) => `const ${name}_${line} = ${line};\n`).join("");

/** The cited lines have moved since they were pinned, so that each clone has some to follow. */
export function startCatalogue(team) {
  const commit = team.commit("Code", Object.fromEntries(RUNTIMES.map((name) => [`${name}/x.ts`, code(name)])));
  const runtimes = RUNTIMES.map((name) => `  ${name}: {paths: [${name}/]}\n`).join("");
  team.write({ "findings/catalogue.yaml": `runtimes:\n${runtimes}`, "a/x.ts": `import "first";\n${code("a")}` });
  for (let number = 1; number <= SHARED_RECORDS; number++) {
    const evidence = RUNTIMES.map((name) => `${name}/x.ts:${number} (site ${name})`);
    const fields = { title: `Record <shared${number}>`, runtimes: RUNTIMES, commit, evidence };
    team.write({ [`findings/QU/QU-${number}.md`]: finding(`QU-${number}`, fields) });
  }
}

/** Each gives a command. `own` is a record that this clone has filed, and `unique` a word that nobody else uses. */
export const EDITS = {
  new: ({ unique, any, line }) => [
    "new",
    "QU",
    `Record <${unique}>`,
    "runtimes=a",
    `evidence=a/x.ts:${line} (${unique})`,
    `body=Like ${any}.`,
  ],
  owner: ({ any, pick }) => ["set", any, `owner=${pick(["ana", "bo"])}`],
  milestone: ({ any, pick }) => ["set", any, `milestone=${pick(["v1", "v2"])}`],
  severity: ({ any, pick }) => ["set", any, `severity=${pick(["S1", "S3"])}`],
  verification: ({ any }) => ["set", any, "verification=partly-inferred"],
  tag: ({ any, unique }) => ["set", any, `tags+=${unique}`, `extra.${unique}=seen`],
  relation: ({ shared, own }) => ["set", shared, `related+=${own}`],
  paragraph: ({ any, own, unique }) => ["set", any, `body+=See ${own} for ${unique}.`],
  evidence: ({ any, unique, line }) => ["set", any, `evidence+=a/x.ts:${line} (${unique})`],
  withdraw: ({ any, unique }) => ["set", any, "status=withdrawn", `resolution=Because of ${unique}`],
  runtime: ({ shared, pick, unique }) => [
    "set",
    shared,
    "--runtime",
    pick(RUNTIMES),
    "status=fixed",
    `fixedIn+=${unique}`,
  ],
  merge: ({ shared, own }) => ["merge", own, "--into", shared],
  split: ({ shared, unique, pick }) => [
    "split",
    shared,
    `Record <${unique}>`,
    ...pick([
      ["--runtime", pick(RUNTIMES)],
      ["--evidence", "2"],
    ]),
  ],
  renumber: ({ own, assigned, pick }) => ["renumber", pick([own, assigned])],
  verify: ({ any }) => ["verify", any],
  drift: () => ["drift", "--fix"],
  close: ({ any, pick }) => ["close", any, "--by", "HEAD", ...pick([[], ["--runtime", "b"], ["--evidence", "1"]])],
  sync: () => ["sync"],
  apply({ own, unique }) {
    const decisions = [{ id: own, note: unique, set: { deferUntil: { from: null, to: "2099-01-01" } } }];
    return ["apply", "-", { input: JSON.stringify({ version: 1, date: "2026-03-02", notes: unique, decisions }) }];
  },
  import({ team, unique, clone }) {
    team.write({ [`${clone}.csv`]: `ID,Title,Status\n${unique.toUpperCase()}-1,Record <${unique}>,odd\n` });
    return ["import", `${clone}.csv`];
  },
  review: () => ["review", "--kind", "unclear-status", "--accept"],
};

/**
 * All that a catalogue says, as single facts. A record goes by the word in its title, wherever it is named, so that a
 * fact stays the same when the record is renumbered, and differs when an id reaches another record.
 */
export function factsOf({ findings, files = {} }) {
  const nameOf = ({ title }) => /<(\w+)>/.exec(title)[1];
  const names = new Map(findings.flatMap((each) => [each.id, ...each.aliases].map((id) => [id, nameOf(each)])));
  const facts = new Map();
  const add = (key, value = true) => {
    const named = (text) => text.replace(/QU-\d+/g, (id) => `<${names.get(id)}>`);
    facts.set(named(key), named(JSON.stringify(value)));
  };
  const addFields = (at, { status, resolution, duplicateOf, ...fields }) => {
    if (status) add(`${at} status`, [status, resolution, duplicateOf]);
    for (const field of ["severity", "verification", "owner", "milestone", "deferUntil", "verifiedOn", "splitFrom"])
      if (fields[field]) add(`${at} ${field}`, fields[field]);
    for (const field of ["tags", "related", "fixedIn", "needsReview", "runtimes"])
      for (const item of [fields[field] ?? []].flat()) add(`${at} ${field} ${item}`);
  };
  for (const each of findings) {
    const name = nameOf(each);
    addFields(name, each);
    for (const [runtime, own] of Object.entries(each.byRuntime)) addFields(`${name} byRuntime.${runtime}`, own);
    for (const key of Object.keys(each.extra ?? {})) add(`${name} extra ${key}`);
    for (const paragraph of each.body.split("\n\n")) add(`${name} body ${paragraph}`);
    for (const { text } of each.evidence) add(`${name} evidence ${text.replace(/:\d+/, "")}`);
  }
  for (const [, id, note] of Object.values(files)
    .join()
    .matchAll(/- id: (\S+)\n.*\n +note: (\w+)/g))
    add(`minutes ${note}`, id);
  return facts;
}
