/** The table as one runtime sees it, and as two do. Also runs in the browser. */
import { BOTH } from "./filter.ts";
import { isOpenIn, labelOf, reachOf, seenFrom, type Table, valuesOn } from "./rows.ts";

/** All that reaches a runtime, with its status there. The facet `reach` says how it does. */
export function tableOn<Kind extends Table>(table: Kind, runtime: string): Kind {
  const rows = table.rows.flatMap((row) => {
    const reach = reachOf(table, row, runtime);
    return reach ? seenFrom(row, [runtime], { reach: [reach] }) : [];
  });
  const embedded = (table.embeds[runtime] ?? []).map((inner) => labelOf(table, "runtime", inner));
  const reach = [
    { value: "own", label: "Its own" },
    { value: "inherited", label: embedded.length > 0 ? `Inherited from ${embedded.join(" and ")}` : "Inherited" },
    { value: "shared", label: "In shared code" },
  ];
  return { ...table, rows, seenFrom: runtime, options: { ...table.options, reach } };
}

/**
 * What is open on either of two runtimes, and with the facet `side`, on which. An inherited finding counts, or a runtime
 * would look free of a defect in code that it runs. One that is open on both through shared code alone sets neither apart.
 */
export function tableComparing<Kind extends Table>(table: Kind, runtimes: string[] = []): Kind {
  if (runtimes.length === 0) return table;
  const rows = table.rows.flatMap((row) => {
    const open = runtimes.filter((runtime) => reachOf(table, row, runtime) && isOpenIn(valuesOn(row, runtime)));
    const isOnlyShared = open.length > 1 && open.every((runtime) => reachOf(table, row, runtime) === "shared");
    return open.length > 0 && !isOnlyShared ? seenFrom(row, open, { side: open.length > 1 ? [BOTH] : open }) : [];
  });
  const only = runtimes.map((value) => ({ value, label: `Only on ${labelOf(table, "runtime", value)}` }));
  const side = [...only, { value: BOTH, label: "On both" }];
  return { ...table, rows: runtimes.length === 2 ? rows : [], options: { ...table.options, side } };
}
