import { UsageError } from "../base/text/errors.ts";
import { withoutColours } from "../commands/output/style.ts";

/** Leaves room under 5 kB for warnings and the protocol's envelope. */
const PAGE_BYTES = 4200;

/** A longer line goes on in the next, so that any line fits a page. */
const LINE = /.{1,1000}|^$/gmu;

/** As many lines from `offset` on as fit a page. With no offset, the answer is one that can't be asked for again. */
export function page(parts: readonly string[], offset?: number): string {
  const all = withoutColours(parts.join("\n")).replaceAll("\r\n", "\n").trim().match(LINE) ?? [];
  if (offset && offset >= all.length)
    throw new UsageError(`There is nothing at offset ${offset}, since the answer has ${all.length}. Start again at 0.`);
  let bytes = 0;
  const end = all.findIndex((line, index) => {
    if (index >= (offset ?? 0)) bytes += Buffer.byteLength(JSON.stringify(line));
    return bytes > PAGE_BYTES && index > (offset ?? 0);
  });
  if (end < 0) return all.slice(offset).join("\n");
  const more = `${all.length - end} more lines${offset === undefined ? "" : `: call again with offset ${end}`}.`;
  return [...all.slice(offset, end), more].join("\n");
}
