import { expect, test } from "vitest";
import { addresses, cleanBase } from "../../src/site/addresses.ts";

test.each([
  ["", "/"],
  ["/", "/"],
  ["g/p", "/g/p/"],
  ["/team///defects", "/team/defects/"],
  ["my group", "/my%20group/"],
])("the base %j is %s", (typed, base) => {
  expect([cleanBase(typed), addresses(cleanBase(typed)).record("QU-1")]).toEqual([base, `${base}QU-1/`]);
});

test("in a host that allows no trailing slash, no link has one, except to the top of the host", () => {
  const at = addresses("/team/defects/", false);
  expect([at.home, at.record("QU-1"), at.page("conformance/#row"), at.table({ text: "a" }), at.feed()]).toEqual([
    "/team/defects",
    "/team/defects/QU-1",
    "/team/defects/conformance#row",
    "/team/defects?q=a",
    "/team/defects/feed.xml",
  ]);
  expect(addresses("/", false).home).toBe("/");
});
