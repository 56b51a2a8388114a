/** The one style in which we write YAML. A reader of YAML 1.1 or 1.2 gets the same values back. */
import { Document, isScalar, visit } from "yaml";

const STYLE = {
  lineWidth: 0,
  flowCollectionPadding: false,
  singleQuote: false,
  doubleQuotedAsJSON: true,
};

const LONGEST_INLINE_LIST = 72;

/** Characters that JSON leaves as they are, and that YAML 1.1 forbids or takes for line ends. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** What the library would leave bare, though some readers take it for a number, a date or a directive. */
const MISREAD = /^(?:[-+.]?[\d_][\d_:.+\-eEtTZ ]*|[-+]?0[box]\w+|=|<<)$|^[-?:.]|[\p{Cc}\p{Cs}]/u;

/** A scalar, an empty collection, or a short list of single words. */
export function fitsOnALine(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (!Array.isArray(value)) return Object.keys(value).length === 0;
  const isWord = (item: unknown): boolean => typeof item !== "object" && !/[\s:|]/.test(String(item));
  return value.every(isWord) && value.join(", ").length <= LONGEST_INLINE_LIST;
}

export function formatYaml(value: unknown): string {
  return format(value, false);
}

/** A value on one line. Inside `[…]` or `{…}`, more characters need quotes. */
export function formatInline(value: unknown, insideBrackets = false): string {
  if (insideBrackets) return formatInline([value]).slice(1, -1);
  return format(value, true).slice(0, -1);
}

export function formatQuoted(text: string): string {
  return escapeUnprintable(JSON.stringify(text));
}

function format(value: unknown, flow: boolean): string {
  const document = new Document(value, { aliasDuplicateObjects: false, compat: "yaml-1.1", flow });
  visit(document, {
    Seq(key, list) {
      list.flow ||= key === "value" && list.items.every(isScalar) && fitsOnALine(list.items.map(String));
    },
    Scalar(_key, scalar, ancestors) {
      if (typeof scalar.value !== "string") return;
      const isInBrackets = ancestors.some((node) => "flow" in node && node.flow);
      const needsQuotes =
        MISREAD.test(scalar.value) ||
        scalar.value.search(UNPRINTABLE) >= 0 ||
        scalar.value !== scalar.value.trim() ||
        (isInBrackets && /[?:]/.test(scalar.value));
      if (needsQuotes) scalar.type = "QUOTE_DOUBLE";
    },
  });
  return escapeUnprintable(document.toString(STYLE));
}

function escapeUnprintable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
