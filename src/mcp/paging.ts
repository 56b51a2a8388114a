import { UsageError } from "../base/text/errors.ts";

/** Leaves room under 5 kB for a heading, remarks and the protocol's envelope. */
const PAGE_BYTES = 4200;

/** As many lines from `offset` on as fit a page, and then how to get the rest. */
export function page(all: readonly string[], offset = 0): string[] {
  if (offset > 0 && offset >= all.length)
    throw new UsageError(`There is nothing at offset ${offset}, since the answer has ${all.length}. Start again at 0.`);
  const lines = fitting(all.slice(offset));
  const next = offset + lines.length;
  return next < all.length ? [...lines, `${all.length - next} more: call again with offset ${next}.`] : lines;
}

/** The same for an answer that can't be asked for again, as after a change. */
export function firstPage(all: readonly string[]): string[] {
  const lines = fitting(all);
  return lines.length < all.length ? [...lines, `And ${all.length - lines.length} more.`] : lines;
}

function fitting(all: readonly string[]): string[] {
  let bytes = 0;
  const end = all.findIndex((line, index) => {
    bytes += Buffer.byteLength(JSON.stringify(line));
    return bytes > PAGE_BYTES && index > 0;
  });
  return all.slice(0, end < 0 ? undefined : end);
}
