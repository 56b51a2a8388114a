import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, flawsOf, visit } from "../support/browser.js";
import { finding, project } from "../support/project.js";
import { publish } from "../support/server.js";

const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n\n`;
const team = project({
  "findings/QU-1.md": finding("QU-1", {
    body:
      fenced("mermaid", "graph LR; A[Submit<br>a job]-->B") +
      fenced("mermaid", "mindmap\n  root") +
      fenced("mermaid", "graph TD\n  A-->>>]") +
      fenced("diff", `-${"wide ".repeat(60)}\n+narrow`),
  }),
  "findings/QU-2.md": finding("QU-2"),
});

let url;
beforeAll(async () => {
  url = await publish(team);
});

test("a site without a diagram has no Mermaid, and a page without one loads none", async () => {
  expect(team.read("site/QU-2/index.html")).not.toMatch(/diagrams|mermaid/);
  const plain = project({ "findings/QU-1.md": finding("QU-1") });
  await plain.run("build");
  expect(Object.keys(plain.snapshot("site/assets")).join()).not.toContain("mermaid");
});

describeInBrowser("a body with diagrams and a diff", () => {
  test("draws one in light and dark, shows the source of the others, and scrolls its code", async () => {
    const page = await visit(`${url}QU-1/`);
    await expect
      .poll(() => page.locator("mermaid-diagram > p").allTextContents())
      .toEqual([expect.stringContaining("doesn't know its kind"), expect.stringContaining("line 2")]);
    const light = await page.getAttribute("mermaid-diagram img", "src");
    expect(decodeURIComponent(light)).toMatch(/Submit.*job/);
    await page.emulateMedia({ colorScheme: "dark" });
    await expect.poll(() => page.getAttribute("mermaid-diagram img", "src")).not.toBe(light);
    expect(await page.locator(".prose > pre").evaluate((code) => code.scrollWidth > code.clientWidth)).toBe(true);
    expect(await flawsOf(page)).toEqual([]);
  });
});
