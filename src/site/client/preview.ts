/** On hover or focus, an id shows the head of its record and a glossary term its meaning. */
import { escapeHtml } from "../text/html.ts";
import { around, find } from "./dom.ts";

const TRIGGERS = "a.id, abbr[tabindex]";
const DELAY_MS = 200;
const MARGIN = 8;

const previews = new Map<string, Promise<string>>();

export function listenForPreviews(): void {
  const tip = Object.assign(document.createElement("div"), {
    id: "page-preview",
    className: "preview",
    role: "tooltip",
    hidden: true,
  });
  find("main").append(tip);
  let trigger: Element | undefined;
  let timer: number | undefined;

  const turnTo = (next?: Element): void => {
    if (next === trigger) return;
    trigger?.removeAttribute("aria-describedby");
    trigger = next;
    clearTimeout(timer);
    // The pause also lets the pointer cross from the link to its preview.
    timer = window.setTimeout(async () => {
      const html = next && (await contentFor(next));
      if (next !== trigger) return;
      tip.hidden = !html;
      if (!next || !html) return;
      tip.innerHTML = html;
      next.setAttribute("aria-describedby", tip.id);
      place(tip, next);
    }, DELAY_MS);
  };

  document.addEventListener("pointerover", (event) =>
    around(event, ".preview") ? clearTimeout(timer) : turnTo(around(event, TRIGGERS) ?? keptOpen()),
  );
  document.addEventListener("focusin", (event) => turnTo(around(event, TRIGGERS)));
  document.addEventListener("focusout", () => turnTo());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && turnTo());
  tip.addEventListener("pointerleave", () => {
    tip.hidden = true;
  });
}

/** A preview that the keyboard opened stays while the page scrolls under a resting pointer. */
function keptOpen(): Element | undefined {
  return document.querySelector(`:is(${TRIGGERS}):focus-visible`) ?? undefined;
}

function contentFor(trigger: Element): Promise<string> | string {
  const href = trigger.getAttribute("href");
  if (!href) return escapeHtml(trigger.getAttribute("title") ?? "");
  const preview = previews.get(href) ?? previewOf(href).catch(() => "");
  previews.set(href, preview);
  return preview;
}

/** Taken from the record's own page, which is then in the cache for the click that often follows. */
async function previewOf(href: string): Promise<string> {
  const page = new DOMParser().parseFromString(await (await fetch(href)).text(), "text/html");
  const text = (selector: string): string => escapeHtml(page.querySelector(selector)?.textContent ?? "");
  return `<strong>${text("h1")}</strong>${find(".state", page).outerHTML}<p class="opening">${text(".record .prose p")}</p>`;
}

function place(tip: HTMLElement, trigger: Element): void {
  const { left, top, bottom } = trigger.getBoundingClientRect();
  const fitsBelow = bottom + tip.offsetHeight + MARGIN < innerHeight;
  const rightmost = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  tip.style.left = `${scrollX + Math.max(MARGIN, Math.min(left, rightmost))}px`;
  tip.style.top = `${scrollY + (fitsBelow ? bottom + 4 : top - tip.offsetHeight - 4)}px`;
}
