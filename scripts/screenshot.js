// Builds the shipped catalogue and takes the README's screenshot of it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { launchChromium } from "../test/support/chromium.js";

const BIN = "dist/src/cli/bin.js";

execFileSync(process.execPath, [BIN, "build"], { stdio: "inherit" });
const server = spawn(process.execPath, [BIN, "preview", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
const browser = await launchChromium();
try {
  const [url] = /http\S+/.exec(await once(server.stdout, "data"));
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 });
  await page.goto(`${url}?runtime=temporal&state=open`);
  await page.screenshot({ path: "docs/screenshot.png" });
} finally {
  await browser.close();
  server.kill();
}
