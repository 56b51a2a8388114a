/** The one style in which we write YAML. Any reader of YAML gets the same values back. */
import { Document, isScalar, visit } from "yaml";

const STYLE = {
  lineWidth: 0,
  flowCollectionPadding: false,
  singleQuote: false,
  blockQuote: false,
  doubleQuotedAsJSON: true,
};

/** A scalar, an empty collection, or a short list of single words. */
export function fitsOnALine(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (!Array.isArray(value)) return Object.keys(value).length === 0;
  return (
    value.join(", ").length <= 72 && value.every((item) => typeof item !== "object" && !/[\s:|]/.test(String(item)))
  );
}

export function formatYaml(value: unknown): string {
  return styled(value, false).toString(STYLE);
}

/** A value on one line. Inside `[…]` or `{…}`, more characters need quotes. */
export function formatInline(value: unknown, insideBrackets = false): string {
  const text = styled(insideBrackets ? [value] : value, true)
    .toString(STYLE)
    .trimEnd();
  return insideBrackets ? text.slice(1, -1) : text;
}

function styled(value: unknown, flow: boolean): Document {
  const document = new Document(value, { aliasDuplicateObjects: false, flow });
  visit(document, {
    Seq(key, list) {
      list.flow ||= key === "value" && list.items.every(isScalar) && fitsOnALine(list.items.map(String));
    },
    Scalar(_key, scalar) {
      if (typeof scalar.value === "string" && /[\n\r]/.test(scalar.value)) scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document;
}
