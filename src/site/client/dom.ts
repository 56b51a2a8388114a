import { type Addresses, addresses } from "../addresses.ts";

const { base = "/", trailingSlash } = document.documentElement.dataset;
export const at: Addresses = addresses(base, trailingSlash !== "never");

/** An element that the page is known to have. */
export function find<Found extends Element = HTMLElement>(selector: string, within: ParentNode = document): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

export function element(tag: string, text: string, className = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

export function fromTemplate(selector: string): HTMLElement {
  return find("*", find<HTMLTemplateElement>(selector).content).cloneNode(true) as HTMLElement;
}

/** A part with nothing to show is hidden. */
export function showHtml(part: HTMLElement, html: string): void {
  part.innerHTML = html;
  part.hidden = !html;
}

/** The element around an event's target that matches, if one does. */
export function around<Found extends Element = HTMLElement>(event: Event, selector: string): Found | undefined {
  return (event.target instanceof Element && event.target.closest<Found>(selector)) || undefined;
}

/** Whether a key is a shortcut, and not text being typed or a command to the browser. */
export function isShortcut(event: KeyboardEvent): boolean {
  // A dialog that has just closed keeps the focus until the next frame.
  const isTyping =
    around(event, "input:not([type=checkbox], [type=radio]), textarea, select, dialog") &&
    !around(event, "dialog:not([open])");
  return !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey && !event.defaultPrevented;
}

/** This page where the site is published, so that a link copied from a preview still works for others. */
export function publishedAddress(): string {
  return document.querySelector<HTMLLinkElement>("link[rel=canonical]")?.href ?? location.origin + location.pathname;
}

/** For a link that is copied. */
export function publishedRecord(id: string): string {
  return new URL(publishedAddress()).origin + at.record(id);
}

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export async function fetchData<Data>(name: string): Promise<Data> {
  const response = await fetch(at.page(`data/${name}.json`));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  return response.json();
}

/** Loads once for each key. What has failed is tried again by the next call. */
export function memoize<Value, Key = void>(load: (key: Key) => Promise<Value>): (key: Key) => Promise<Value> {
  const known = new Map<Key, Promise<Value>>();
  return (key) => {
    const loading = known.get(key) ?? load(key);
    known.set(key, loading);
    loading.catch(() => known.delete(key));
    return loading;
  };
}

let toastTimer: number | undefined;

/** A short message at the foot of the window, which a screen reader also says. */
export function toast(message: string): void {
  const element = find("#page-toast");
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => element.replaceChildren(), 3000);
}

export async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    // Browsers keep the clipboard from pages that are not served over https.
    prompt("Copy this:", text);
  }
}
