/** A quotation that starts with `[!NOTE]` or the like, which GitLab and GitHub show as an alert. */
import type { Element } from "hast";
import { capitalize } from "../../../schema/wording.ts";

/** On GitLab, the rest of the line is the alert's own title. */
export const ALERT_MARKER = /^\[!(note|tip|important|warning|caution)\][ \t]*(.*)\n?/i;

/** Changes the quotation in place, if it is one. */
export function markAlert(quote: Element): void {
  const paragraph = quote.children.find((child) => child.type === "element");
  const opening = paragraph?.tagName === "p" ? paragraph.children[0] : undefined;
  if (!paragraph || opening?.type !== "text") return;
  const [marker = "", kind, ownTitle] = ALERT_MARKER.exec(opening.value) ?? [];
  if (!kind) return;

  opening.value = opening.value.slice(marker.length);
  const isEmptied = !opening.value && paragraph.children.length === 1;
  const children: Element["children"] = [{ type: "text", value: ownTitle || capitalize(kind.toLowerCase()) }];
  const title = { ...paragraph, properties: { className: ["alert-title"] }, children };
  quote.children.splice(quote.children.indexOf(paragraph), isEmptied ? 1 : 0, title);
  Object.assign(quote, { tagName: "div", properties: { className: ["alert", `alert-${kind.toLowerCase()}`] } });
}
