/**
 * Most revisions of a record are made of entries that were seen before, such as its own evidence and `severity: S1`.
 * Putting their known values together is many times faster than parsing and validating the YAML again.
 */
import type { RecordFields } from "../../schema/record.ts";

export interface KnownFields {
  /** Remembers the YAML of a valid record, and what it came to. */
  learn(yaml: string, fields: RecordFields): void;
  /** The fields of YAML whose entries are all known, in an order that is known too. */
  recall(yaml: string): RecordFields | undefined;
}

export function knownFields(): KnownFields {
  const values = new Map<string, unknown>();
  /** A record with the same keys has the right defaults, and shows that none is missing or doubled. */
  const models = new Map<string, RecordFields>();

  return {
    learn(yaml, fields) {
      const entries = entriesOf(yaml);
      if (!entries) return;
      models.set(layoutOf(entries), fields);
      for (const { key, text } of entries) values.set(fields.type + text, fields[key as keyof RecordFields]);
    },
    recall(yaml) {
      const entries = entriesOf(yaml);
      const model = entries && models.get(layoutOf(entries));
      if (!model || !entries.every(({ text }) => values.has(model.type + text))) return undefined;
      return { ...model, ...Object.fromEntries(entries.map(({ key, text }) => [key, values.get(model.type + text)])) };
    },
  };
}

interface Entry {
  key: string;
  text: string;
}

/** Each key with the lines below it. Undefined where a key isn't plain, or an anchor may tie entries together. */
function entriesOf(yaml: string): Entry[] | undefined {
  if (/[\s[{,]&[^\s&]/.test(yaml)) return undefined;
  const entries = yaml
    .split(/(?<=\n)(?=[^\s#-])/)
    .filter((text) => !text.startsWith("#"))
    .map((text) => ({ key: /^\w+(?=:)/.exec(text)?.[0] ?? "", text }));
  return entries.every(({ key }) => key) ? entries : undefined;
}

function layoutOf(entries: Entry[]): string {
  return entries.map(({ key, text }) => (key === "type" ? text : key)).join(" ");
}
