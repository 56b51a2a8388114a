/** Findings that are still open when their milestone has passed. */
import { readDate } from "../../schema/date.ts";
import { count } from "../../schema/wording.ts";
import { dayOf, daysBetween } from "../catalogue/history/calendar.ts";
import type { History } from "../catalogue/history/history.ts";
import { isSetAside } from "../catalogue/history/queue.ts";
import { groupBy } from "../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { effectiveFields, isOpen, runtimesInForce } from "../catalogue/model/status.ts";

/** Gives the reason that a finding is overdue, if it is. */
export function overdueReasons(
  { config }: Catalogue,
  { tags }: History,
  today: string,
): (finding: Finding) => string | undefined {
  const releases = new Map([...tags].map(([tag, time]) => [normalizeVersion(tag), dayOf(time)]));

  const findDeadline = (milestone: string): { day: string; words: string } | undefined => {
    const released = releases.get(normalizeVersion(milestone));
    if (released)
      return released <= today ? { day: released, words: `${milestone} was released on ${released}` } : undefined;
    const day = parseDueDate(milestone);
    if (!day || day >= today) return undefined;
    return { day, words: `It was due on ${day}, ${count(daysBetween(day, today), "day")} ago` };
  };

  return (finding) => {
    const names = runtimesInForce(config, finding);
    const open = names
      .map((runtime) => ({ runtime, ...effectiveFields(finding, runtime) }))
      .filter(({ status }) => isOpen(config, status));

    const reasons = [...groupBy(open, ({ milestone }) => milestone)].flatMap(([milestone, places]) => {
      const passed = milestone && findDeadline(milestone);
      if (!passed) return [];
      // A review from before the milestone passed says nothing about the delay.
      const reviewed = finding.reviewed && finding.reviewed >= passed.day ? finding.reviewed : undefined;
      if (isSetAside(config, { ...finding, reviewed }, today)) return [];
      const named = places.map(({ runtime }) => runtime);
      const where = named.length < names.length && named.every(Boolean) ? ` on ${named.join(", ")}` : "";
      return `${passed.words}, and it is still open${where}`;
    });
    return reasons.join(". ") || undefined;
  };
}

/** The tags `v2.4` and `v2.4.0` both release the milestone `2.4`. */
function normalizeVersion(name: string): string {
  return name
    .toLowerCase()
    .replace(/^v(?=\d)/, "")
    .replace(/(?<=^\d+\.\d+)\.0$/, "");
}

/** With dots, as in 1.2.24, it is a version. */
function parseDueDate(milestone: string): string | undefined {
  const reading = /^v?[\d.]+$/.test(milestone) ? undefined : readDate(milestone);
  return reading && "date" in reading ? reading.date : undefined;
}
