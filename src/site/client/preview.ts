/** On hover or focus, an id shows the head of its record and a glossary term its meaning. */
import { escapeHtml } from "../text/html.ts";
import { around, element, find, memoize, showHtml } from "./dom.ts";

/** A commit's id leads to the code host, which the site asks for nothing. */
const TRIGGERS = ':is(a.id[href^="/"], abbr[tabindex])';
const DELAY_MS = 200;
const MARGIN = 8;

export function listenForPreviews(): void {
  const tip = Object.assign(element("div", "", "preview"), { id: "page-preview", role: "tooltip", hidden: true });
  find("main").append(tip);
  const loadPreview = memoize(previewOf);
  let trigger: Element | null | undefined;
  let timer: number | undefined;

  const show = async (): Promise<void> => {
    const [shown, href] = [trigger, trigger?.getAttribute("href")];
    const html = href ? await loadPreview(href).catch(() => "") : escapeHtml(shown?.getAttribute("title") ?? "");
    if (shown !== trigger) return;
    showHtml(tip, html);
    if (shown && html) place(tip, shown);
  };
  const turnTo = (next?: Element | null): void => {
    if (next === trigger) return;
    trigger?.removeAttribute("aria-describedby");
    trigger = next;
    clearTimeout(timer);
    // The pause also lets the pointer cross from the link to its preview.
    timer = window.setTimeout(show, DELAY_MS);
  };

  document.addEventListener("pointerover", (event) => {
    if (around(event, ".preview")) clearTimeout(timer);
    // A preview that the keyboard opened stays while the page scrolls under a resting pointer.
    else turnTo(around(event, TRIGGERS) ?? document.querySelector(`${TRIGGERS}:focus-visible`));
  });
  document.addEventListener("focusin", (event) => turnTo(around(event, TRIGGERS)));
  document.addEventListener("focusout", () => turnTo());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && turnTo());
  tip.addEventListener("pointerleave", () => showHtml(tip, ""));
}

/** Taken from the record's own page, which is then in the cache for the click that often follows. */
async function previewOf(href: string): Promise<string> {
  const page = new DOMParser().parseFromString(await (await fetch(href)).text(), "text/html");
  const text = (selector: string): string => escapeHtml(page.querySelector(selector)?.textContent ?? "");
  return `<strong>${text("h1")}</strong>${find(".state", page).outerHTML}<p class="opening">${text(".record .prose p")}</p>`;
}

function place(tip: HTMLElement, trigger: Element): void {
  trigger.setAttribute("aria-describedby", tip.id);
  const { left, top, bottom } = trigger.getBoundingClientRect();
  const fitsBelow = bottom + tip.offsetHeight + MARGIN < innerHeight;
  const rightmost = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  tip.style.left = `${scrollX + Math.max(MARGIN, Math.min(left, rightmost))}px`;
  tip.style.top = `${scrollY + (fitsBelow ? bottom + 4 : top - tip.offsetHeight - 4)}px`;
}
