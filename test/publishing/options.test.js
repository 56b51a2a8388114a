import { expect, test } from "vitest";
import { parseOptions } from "../../src/site/integration/options.ts";

test("paths start at the Astro project's root", () => {
  const options = { logo: { src: "./logo.svg" }, junit: "reports/*.xml", repo: ["../sdk", "ui=../ui"] };
  expect(parseOptions(options, "/work/docs")).toEqual({
    dir: "/work/docs/findings",
    prefix: "",
    customCss: [],
    logo: "/work/docs/logo.svg",
    junit: ["/work/docs/reports/*.xml"],
    repo: ["/work/sdk", "ui=/work/ui"],
  });
});

test.each([
  ["defects", "/defects"],
  ["/qa/defects/", "/qa/defects"],
  ["/", ""],
  ["", ""],
])("the prefix %j is %j", (prefix, clean) => {
  expect(parseOptions({ prefix }, "/work").prefix).toBe(clean);
});

test.each([
  [{ customCSS: [] }, 'findings() has no option "customCSS". Did you mean'],
  [{ base: "/team" }, "Set `base` in Astro's own settings."],
  [{ prefix: "../up" }, 'findings({ prefix }): "/../up" is not a prefix.'],
  [{ prefix: "/[lang]" }, "is not a prefix."],
  [{ logo: { light: "a.svg" } }, "findings({ logo }): Give the path of an image."],
])("%j is refused", (options, message) => {
  expect(() => parseOptions(options, "/work")).toThrow(message);
});
