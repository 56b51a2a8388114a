import { expect, test } from "vitest";
import { conformancePage, gatherConformance } from "../../src/site/data/conformance.ts";
import { assemble } from "../support/catalogue.js";
import { finding } from "../support/project.js";

const RECORDS = {
  "QU-1.md": finding("QU-1", {
    status: "fixed",
    witnessedBy: ["order|js-memory"],
    provenBy: ["retry|js-memory", "retry|temporal-redis"],
    runtimes: ["js", "temporal"],
  }),
  "QU-2.md": finding("QU-2", { witnessedBy: ["order|*#kept", "order|*#stable"] }),
  "QU-3.md": finding("QU-3", { witnessedBy: ["order|js-memory#unique", "a test by name"] }),
};

function grid(records, page = 1) {
  const { rows, backends } = conformancePage(gatherConformance(assemble(records).catalogue), page);
  const describe = ({ finding, role, isInForce }) => `${finding.id} ${role}${isInForce ? "" : " no more"}`;
  const byBackend = (cells) => cells.map(({ claims }, index) => [backends[index].name, claims.map(describe)]);
  return Object.fromEntries(rows.map(({ scenario, cells }) => [scenario, Object.fromEntries(byBackend(cells))]));
}

test("each cell holds the findings that it witnesses or proves, with wildcards spelt out", () => {
  expect(grid(RECORDS)).toEqual({
    order: {
      "js-memory": ["QU-1 witnesses no more", "QU-2 witnesses", "QU-3 witnesses"],
      "temporal-redis": ["QU-2 witnesses"],
    },
    retry: { "js-memory": ["QU-1 proves"], "temporal-redis": ["QU-1 proves"] },
  });
});

test("a long matrix goes on over pages, and a wildcard that fits too much keeps its own row", () => {
  const witnessedBy = Array.from({ length: 101 }, (_, index) => `s${index + 1}|js`);
  const records = { "QU-1.md": finding("QU-1", { witnessedBy: [...witnessedBy, "s*|js"] }) };
  expect(Object.keys(grid(records))).toHaveLength(100);
  expect(Object.keys(grid(records))[0]).toBe("s*");
  expect(Object.keys(grid(records, 2))).toEqual(["s100", "s101"]);
});
