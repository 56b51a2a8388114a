/** Keeps the keyboard's place when the table is drawn again, and when the reader comes back to it. */
import { find } from "./dom.ts";

/** Plain data, so that it can be kept in the browser's history. */
export interface Place {
  selector: string;
  /** A finding stands under each of its groups. */
  index: number;
}

export const FIRST_ROW: Place = { selector: "tr[data-id] .c-title > a", index: 0 };

/** The parts that drawing replaces, besides the rows. */
const REDRAWN = ["thead a", "thead button", ".chips a", ".pager a", ".empty a", ".problems button"];

/** Undefined for an element that drawing leaves alone. */
export function placeOf(table: HTMLElement, element: Element | null): Place | undefined {
  if (!element || !table.contains(element)) return undefined;
  const row = element.closest<HTMLElement>("tr[data-id]");
  const selector = row ? `tr[data-id="${row.dataset.id}"] .c-title > a` : REDRAWN.find((each) => element.matches(each));
  if (!selector) return undefined;
  return {
    selector,
    index: [...table.querySelectorAll(selector)].findIndex((each) => (row ?? element).contains(each)),
  };
}

/** What is no longer there gives way to the last of its kind, or else to the count of rows, which stands above them. */
export function returnTo(table: HTMLElement, { selector, index }: Place): void {
  const candidates = [...table.querySelectorAll<HTMLElement>(selector)];
  (candidates[index] ?? candidates.at(-1) ?? find("output", table)).focus();
}
