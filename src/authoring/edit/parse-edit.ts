/** Reads `KEY=VALUE`, `KEY+=ITEM` and `KEY-=ITEM`. Only code that takes a user's words calls this. */
import { FIELDS, fieldNames, findField, isList } from "../../../schema/fields.ts";
import { didYouMean, fold } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Edit, EditableField } from "./edit.ts";
import { notAField } from "./validate-edits.ts";

const ASSIGNMENT = /^([^=]*?)\s*([+-]?)=(.*)$/s;
const JSON_LIST = /^\[\s*(?:"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\dA-Fa-f]{4})*"\s*(?:,\s*(?=")|(?=\]$)))+\]$/u;
const EDITABLE = [...Object.keys(FIELDS), "body"] as EditableField[];

export function isAssignment(argument: string): boolean {
  return argument.includes("=");
}

export function parseEdit(typed: string): Edit {
  const [, key = "", sign, text = ""] = ASSIGNMENT.exec(typed) ?? [];
  if (!key) throw new UsageError(`"${typed}" is not KEY=VALUE. Put a value with spaces in quotes.`);
  const target = parseTarget(key, typed);
  const operator = sign === "+" ? "add" : sign === "-" ? "remove" : "set";
  // Indentation means something in markdown.
  const value = target.field === "body" ? text : parseValue(target.field, text.trim());
  return { ...target, operator, value, typed };
}

/** What `owner`, `extra.ticket` or `evidence.2.commit` names. `context` opens the message if it names nothing. */
export function parseTarget(key: string, context = key): Pick<Edit, "field" | "item" | "key"> {
  const [, name] = /^extra\.(.+)/is.exec(key) ?? [];
  if (name) return { field: "extra", key: name };
  const [, item, part] = /^evidence\.([\w-]*\w)(?:\.(\w+))?$/i.exec(key) ?? [];
  if (item) return { field: "evidence", item, key: part?.toLowerCase() };
  const field = EDITABLE.find((each) => fold(each) === fold(key.replace(/^(byRuntime)\..*/is, "$1")));
  if (field) return { field };

  if (fold(key) === "type")
    throw new UsageError(
      `${context}: A finding can't become a decision, nor the reverse. Start another record with \`findings new\`.`,
    );
  const isForDecision = !didYouMean(key, fieldNames("finding")) && didYouMean(key, fieldNames("decision"));
  throw new UsageError(`${context}: ${notAField(key, isForDecision ? "decision" : "finding")}`);
}

/** A value is text, never YAML, so that `!257` and `a: b` need no second layer of quotes. */
function parseValue(field: string, text: string): Edit["value"] {
  const kind = findField(field)?.kind;
  if (kind === "flag" && /^(?:true|false)$/i.test(text)) return fold(text) === "true";
  if (!isList(field)) return text || undefined;

  if (JSON_LIST.test(text)) return JSON.parse(text);
  // A list of words may be typed as a file shows it. A test's name may well start with a bracket.
  const inner = /^\[(.*)\]$/s.exec(text)?.[1];
  if (inner === "") return [];
  return (kind === "tests" || kind === "evidence" ? text : (inner ?? text)) || undefined;
}
