/** A quotation that starts with `[!NOTE]` or the like, which GitLab and GitHub show as an alert. */
import type { Element } from "hast";
import { capitalize } from "../../../schema/wording.ts";

/** On GitLab, the rest of the line is the alert's own title. */
export const ALERT_MARKER = /^\[!(note|tip|important|warning|caution)\][ \t]*(.*)\n?/i;

export function asAlert(quote: Element): Element | undefined {
  const paragraph = quote.children.find((child) => child.type === "element");
  const [opening, ...rest] = paragraph?.tagName === "p" ? paragraph.children : [];
  if (!paragraph || opening?.type !== "text") return undefined;
  const [marker, typedKind, ownTitle] = ALERT_MARKER.exec(opening.value) ?? [];
  if (!marker || !typedKind) return undefined;

  const kind = typedKind.toLowerCase();
  const title: Element = {
    ...paragraph,
    properties: { className: ["alert-title"] },
    children: [{ type: "text", value: ownTitle || capitalize(kind) }],
  };
  const text = opening.value.slice(marker.length);
  const remainder: Element[] =
    text || rest.length > 0 ? [{ ...paragraph, children: [{ type: "text", value: text }, ...rest] }] : [];
  return {
    ...quote,
    tagName: "div",
    properties: { className: ["alert", `alert-${kind}`] },
    children: quote.children.flatMap((child) => (child === paragraph ? [title, ...remainder] : [child])),
  };
}
