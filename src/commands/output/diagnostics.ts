import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { paint } from "./style.ts";

const WIDEST_EXCERPT = 110;

export function diagnosticsText(diagnostics: readonly Diagnostic[]): string {
  return diagnostics.map(describe).join("\n\n");
}

/** The same with a blank line after it, or nothing if there are none. */
export function diagnosticsNote(diagnostics: readonly Diagnostic[]): string {
  return diagnostics.length > 0 ? `${diagnosticsText(diagnostics)}\n` : "";
}

function describe({ file, line, column, severity, rule, message, excerpt }: Diagnostic): string {
  const colour = severity === "error" ? "red" : "yellow";
  const heading = `${paint("bold", `${file}:${line}:${column}`)}  ${paint(colour, severity)}  ${paint("dim", rule)}`;
  if (!excerpt?.text.trim()) return `${heading}\n  ${message}`;

  // An evidence item is one long line, so show the part around the place.
  const from = column > WIDEST_EXCERPT - 30 ? column - 40 : 0;
  const to = from + WIDEST_EXCERPT;
  const lead = from > 0 ? "…" : "";
  const shown = lead + excerpt.text.slice(from, to).replaceAll("\t", " ") + (to < excerpt.text.length ? "…" : "");
  const marks =
    " ".repeat(lead.length + column - 1 - from) + paint(colour, "^".repeat(Math.min(excerpt.length, to - column + 1)));
  return `${heading}\n  ${line} | ${shown}\n  ${" ".repeat(String(line).length)} | ${marks}\n  ${message}`;
}
