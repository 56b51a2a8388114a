// The packed tarball, mounted in a new Starlight site under a base.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, inject, onTestFinished, test } from "vitest";
import { describeInBrowser, rowIds, visit } from "../support/browser.js";
import { deadLinks } from "../support/crawl.js";
import { finding, project, ROOT } from "../support/project.js";
import { ENV_OUTSIDE, NPM_INSTALL, run } from "../support/shell.js";

const ASTRO = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).dependencies.astro;
const IMAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>';
const OURS = { prefix: "/defects", customCss: ["./team.css"], logo: "./logo.svg" };

const host = project({
  "package.json": '{ "private": true, "type": "module" }',
  "run-astro.js": 'import * as astro from "astro"; await astro[process.argv[2]]({});',
  "src/content.config.ts": `import { defineCollection } from "astro:content";
    import { docsLoader } from "@astrojs/starlight/loaders";
    import { docsSchema } from "@astrojs/starlight/schema";
    export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
  "src/content/docs/index.md": "---\ntitle: Handbook\n---\n\nHow we work.",
  "public/favicon.svg": IMAGE,
  "everywhere.css": "body { background: red }",
  "logo.svg": IMAGE,
  "team.css": `@font-face { font-family: Team; src: url(./team.woff2) }
    :root { --link: light-dark(rgb(122, 31, 162), rgb(217, 167, 245)) }`,
  "team.woff2": "a font",
  "findings/QU-1.md": finding("QU-1", { severity: "S1", runtimes: "node", body: "A zebra. ![trace](trace.svg)" }),
  "findings/QU-2.md": finding("QU-2", { aliases: "OLD-9", body: "Like QU-1." }),
  "findings/trace.svg": IMAGE,
});

/** The host also gives every page a style and an inline script, as analytics and CSS frameworks do. */
function configure(options, settings = {}) {
  host.write({
    "astro.config.mjs": `import starlight from "@astrojs/starlight";
      import findings from "findings-catalogue/astro";
      const everywhere = { name: "everywhere", hooks: { "astro:config:setup"({ injectScript }) {
        injectScript("head-inline", "window.counted = true");
        injectScript("page-ssr", 'import "/everywhere.css";');
      } } };
      export default {
        ...${JSON.stringify({ site: "https://docs.example.test", base: "/team", server: { host: "127.0.0.1", port: 0 }, ...settings })},
        integrations: [${options ? `findings(${JSON.stringify(options)}),` : ""} starlight({ title: "Team" }), everywhere],
      };`,
  });
}

/** Astro's command refuses a Node before 22, where the function behind it still runs. */
function astro(command) {
  const program = Number.parseInt(process.versions.node, 10) >= 22 ? "node_modules/.bin/astro" : "run-astro.js";
  const env = { ...ENV_OUTSIDE, ASTRO_TELEMETRY_DISABLED: "1", ASTRO_DISABLE_UPDATE_CHECK: "true", NO_COLOR: "1" };
  const child = spawn(process.execPath, [program, command], { cwd: host.dir, env });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  return { child, closed: once(child, "close"), output: () => output };
}

async function build() {
  const { closed, output } = astro("build");
  const [status] = await closed;
  return { status, output: output() };
}

async function builtSite(options, settings) {
  configure(options, settings);
  const { status, output } = await build();
  expect(status, output).toBe(0);
  return host.snapshot("dist");
}

/** Gives the address of the host's base. */
async function serve(command) {
  const { child, closed, output } = astro(command);
  onTestFinished(() => {
    child.kill();
    return closed;
  });
  const address = /http:\/\/127\.0\.0\.1:\d+\/team/;
  await expect.poll(output, { timeout: 120_000 }).toMatch(address);
  return address.exec(output())[0];
}

/** Filters the table, searches, and opens the record that was found. */
async function useCatalogue(home, recordAddress) {
  const page = await visit(home);
  page.setDefaultTimeout(60_000);
  expect(await rowIds(page)).toEqual(["QU-1", "QU-2"]);
  await page.click("[data-facet=severity] summary");
  await page.click("input[name=severity][value=S1]");
  await expect.poll(() => rowIds(page)).toEqual(["QU-1"]);
  expect(page.url()).toBe(`${home}?severity=S1`);

  await page.click("[data-open-search]");
  await page.keyboard.type("zebra");
  await page.click("#page-search .result:has-text('QU-1')");
  await page.waitForURL(recordAddress);
  const style = (selector, name) =>
    page.locator(selector).evaluate((element, name) => getComputedStyle(element)[name], name);
  expect({
    link: await style("a[rel=next]", "color"),
    background: await style("body", "backgroundColor"),
    logo: await page.locator(".top img").evaluate((image) => image.naturalWidth),
    hostScript: await page.evaluate(() => window.counted),
  }).toEqual({ link: "rgb(122, 31, 162)", background: "rgb(255, 255, 255)", logo: 8, hostScript: undefined });
  return page;
}

let without;
let mounted;
beforeAll(async () => {
  run(host.dir, [...NPM_INSTALL, `astro@${ASTRO}`, "@astrojs/starlight@0.43.1", inject("packed").tarball]);
  without = await builtSite();
  mounted = await builtSite(OURS);
});

test("outside the prefix, every file is as it was: pages, styles, public folder, search, 404 and sitemap", () => {
  const hosts = Object.entries(mounted).filter(([path]) => !path.startsWith("dist/defects/"));
  expect(Object.keys(without)).toEqual(
    expect.arrayContaining(["dist/404.html", "dist/favicon.svg", "dist/pagefind/pagefind.js", "dist/sitemap-0.xml"]),
  );
  expect(Object.fromEntries(hosts)).toEqual(without);
});

test("links, assets, badges, redirects and feeds lie under base and prefix", () => {
  const outside = deadLinks(host.path("dist/defects"), "/team/defects/");
  expect(outside.filter((link) => !link.endsWith(" /team/"))).toEqual([]);
  expect(mounted["dist/defects/QU-1/index.html"]).toContain('href="/team/">← Main site</a>');
  expect(mounted["dist/defects/OLD-9/badge.svg"]).toContain("<title>QU-2: S2 open</title>");
  expect(mounted["dist/defects/old-9/index.html"]).toContain('href="/team/defects/QU-2/"');
  expect(mounted["dist/defects/feed.xml"]).toContain('href="https://docs.example.test/team/defects/feed.xml"');
  expect(Object.keys(mounted)).toContainEqual(expect.stringMatching(/^dist\/defects\/assets\/team-.*\.woff2$/));
});

describeInBrowser("in a browser", () => {
  test("the built site filters and searches, in the team's colours and none of the host's", async () => {
    const top = await serve("preview");
    await useCatalogue(`${top}/defects/`, `${top}/defects/QU-1/`);
  });

  test("so does `astro dev`, which follows an edit and still serves the host", async () => {
    const top = await serve("dev");
    expect(await (await fetch(`${top}/`)).text()).toContain("How we work.");
    const page = await useCatalogue(`${top}/defects/`, `${top}/defects/QU-1/`);
    host.write({ "findings/QU-1.md": host.read("findings/QU-1.md").replace("Retry drops", "Edited, it drops") });
    await page.waitForSelector("h1:has-text('Edited')");

    const sound = host.read("findings/QU-1.md");
    host.write({ "findings/QU-1.md": "---\nid: [\n---\n" });
    await page.waitForSelector(".diagnostics li:has-text('QU-1.md')");
    host.write({ "findings/QU-1.md": sound });
    await page.waitForSelector("h1:has-text('Edited')");
    await page.click("header a:has-text('Main site')");
    await page.waitForSelector("text=How we work.");
  });

  test("so does a host that inlines everything, writes flat files, has no trailing slash and uses workers", async () => {
    const site = await builtSite(OURS, {
      trailingSlash: "never",
      build: { format: "file", inlineStylesheets: "always", assetsPrefix: "https://cdn.example.test" },
      vite: { build: { assetsInlineLimit: 1e6, cssCodeSplit: false } },
      experimental: { parallelPrerender: { workers: 1 } },
    });
    const pagesOf = (files) => Object.keys(files).filter((path) => /^dist\/defects.*\.html$/.test(path));
    expect(pagesOf(site)).toEqual(pagesOf(mounted));
    const top = await serve("preview");
    const page = await useCatalogue(`${top}/defects`, `${top}/defects/QU-1`);
    expect(await page.getAttribute("link[rel=canonical]", "href")).toBe("https://docs.example.test/team/defects/QU-1");
  });
});

test("with no prefix, it says that Starlight needs one", async () => {
  configure({});
  expect(await build()).toEqual({ status: 1, output: expect.stringContaining("give the catalogue a prefix") });
});

test("an error in the catalogue stops the build before the last site is touched", async () => {
  configure(OURS);
  const last = host.snapshot("dist");
  host.write({ "findings/QU-3.md": finding("QU-3", { severity: "S4" }) });
  expect(await build()).toEqual({
    status: 1,
    output: expect.stringContaining('findings/QU-3.md:4:11 error schema: "S4" is not a severity.'),
  });
  expect(host.snapshot("dist")).toEqual(last);
});
