/** Reads valid YAML with js-yaml, which keeps no positions or comments and so is several times faster than `yaml`. */
import { defineScalarTag, FAILSAFE_SCHEMA, load, mapTag, NOT_RESOLVED, nullCoreTag } from "js-yaml";
import { LOSSLESS_SCALARS, mask, unmask } from "./dialect.ts";

const SCHEMA = FAILSAFE_SCHEMA.withTags(
  nullCoreTag,
  // `yaml` has another name for a null key.
  {
    ...mapTag,
    addPair: (map, key, value) => (key === null ? "null key" : mapTag.addPair(map, key, value)),
  } satisfies typeof mapTag,
  LOSSLESS_SCALARS.map(({ tag, test, resolve }) =>
    defineScalarTag(tag, {
      implicit: true,
      resolve: (typed) => (test.test(typed) ? resolve(typed) : NOT_RESOLVED),
      identify: () => false,
    }),
  ),
);

/** Undefined for a text with a mistake to explain or an alias to weigh. */
export function readQuickly(text: string): { data: unknown } | undefined {
  // To `yaml`, which makes the edits, a lone carriage return ends no line.
  if (/\r(?!\n)/.test(text)) return undefined;
  const masked = mask(text);
  try {
    const data = load(masked, { schema: SCHEMA, maxAliases: 0 });
    return { data: masked === text ? data : unmask(data) };
  } catch {
    return undefined;
  }
}
