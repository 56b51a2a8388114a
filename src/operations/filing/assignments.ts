/** New evidence in `set`'s assignments, treated as `new` treats it. */
import { evidenceItem } from "../../../schema/evidence.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { type Code, type CodeOptions, openCode } from "./code.ts";
import { withCitedPaths } from "./paths.ts";
import { pinToHead } from "./pin.ts";

const NEW_EVIDENCE = /^evidence(?:\.[\w-]*\w)?\s*(\+?)=(.+)$/is;

export function withCitedEvidence(
  catalogue: Catalogue,
  request: { ids: readonly string[]; assignments: readonly string[] } & CodeOptions,
): { assignments: string[]; advice: string[] } {
  const { config } = catalogue;
  // `set` pins what is added to such records to HEAD, so its lines must be counted there.
  const willBePinned =
    request.ids.map((id) => findRecord(catalogue, id)).every((record) => record?.commit || record?.imported) &&
    !request.assignments.some((each) => /^commit\s*=/i.test(each));
  const advice: string[] = [];
  let codes: Code[] | undefined;

  const assignments = request.assignments.map((assignment) => {
    const [, plus, value] = NEW_EVIDENCE.exec(assignment) ?? [];
    const typed = value === undefined ? undefined : evidenceItem.safeParse(value).data;
    if (!typed) return assignment;
    codes ??= openCode(catalogue, request);
    let item = withCitedPaths(config, codes, typed);
    // An assignment has no room for an item's other fields.
    if (item.path || item.repo) return assignment;

    if (plus && willBePinned) {
      const pinned = pinToHead(config, codes, [item]);
      item = pinned.evidence[0] ?? item;
      if (item.commit) advice.push(...pinned.advice);
      else if (pinned.advice.length > 0)
        advice.push(
          `"${item.text}" cites uncommitted lines, which no pin fits. Commit them, then set that item's \`commit\` to HEAD.`,
        );
    }
    return assignment.replace(typed.text, () => item.text);
  });
  return { assignments, advice };
}
