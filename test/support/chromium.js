import { chromium } from "playwright-core";
import { available, findProgram } from "./programs.js";

/** The headless shell opens a page in half the time. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** The browser named in CHROMIUM, or the first of these that is on PATH. */
export const CHROMIUM = process.env.CHROMIUM ?? findProgram(...NAMES);

export function launchChromium() {
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
}

/** Vitest runs this once, before any test. */
export function setup() {
  if (available("Chromium", CHROMIUM)) return;
  console.warn(
    "\nSkipping the browser tests: there is no Chromium on PATH. Install it, or set CHROMIUM to its path.\n",
  );
}
