import { didYouMean } from "../../../schema/wording.ts";
import { type Catalogue, findRecord } from "../model/model.ts";

/** For an id that no record has, the sentence that says so. */
export function missingIds(catalogue: Catalogue): (id: string) => string | undefined {
  const unpadded = (id: string): string => id.toLowerCase().replace(/(?<!\d)0+(?=\d)|-/g, "");
  const ids = catalogue.records.map(({ id }) => id);
  let byUnpadded: Map<string, string> | undefined;
  // Each suggestion reads every id, so a catalogue that is broken throughout gets only the first few.
  let suggestions = 200;

  return (id) => {
    if (findRecord(catalogue, id) || catalogue.unreadable.has(id.toLowerCase())) return undefined;
    byUnpadded ??= new Map(ids.map((each) => [unpadded(each), each]));
    const padded = byUnpadded.get(unpadded(id));
    const hint = padded ? ` Did you mean "${padded}"?` : suggestions-- > 0 ? didYouMean(id, ids) : "";
    return `No record has the id ${id}.${hint}`;
  };
}
