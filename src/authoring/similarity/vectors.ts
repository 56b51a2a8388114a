/** TF-IDF vectors and their cosine. A term is its hash, since 10,000 findings hold about a million. */
import type { Counts } from "./terms.ts";

export interface Vector {
  /** In ascending order. */
  terms: Int32Array;
  weights: Float32Array;
}

/** As if there were this many more documents, so that a small catalogue doesn't make every shared term look common. */
const PRIOR_DOCUMENTS = 20;

/** A term weighs more the more often the document has it. This depends on no other document, so it can be cached. */
export function toFrequencies(counts: Counts): Vector {
  const byTerm = new Map(Array.from(counts, ([name, count]) => [hashTerm(name), count]));
  const terms = Int32Array.from(byTerm.keys()).sort();
  return { terms, weights: Float32Array.from(terms, (term) => Math.sqrt(byTerm.get(term) ?? 0)) };
}

/** A term weighs more the fewer documents have it. Each result has the length 1, unless it is empty. */
export function weighByRarity(documents: readonly Vector[]): Vector[] {
  const rarities = new Map<number, number>();
  for (const { terms } of documents) for (const term of terms) rarities.set(term, (rarities.get(term) ?? 0) + 1);
  for (const [term, count] of rarities) rarities.set(term, Math.log((documents.length + PRIOR_DOCUMENTS) / count));

  return documents.map(({ terms, weights }) => {
    const vector = { terms, weights: weights.map((weight, at) => weight * (rarities.get(terms[at] ?? 0) ?? 0)) };
    const length = Math.sqrt(cosine(vector, vector));
    return { terms, weights: vector.weights.map((weight) => weight / length) };
  });
}

export function cosine(a: Vector, b: Vector): number {
  let sum = 0;
  for (let ours = 0, theirs = 0; ours < a.terms.length && theirs < b.terms.length; ) {
    const order = (a.terms[ours] ?? 0) - (b.terms[theirs] ?? 0);
    if (order === 0) sum += (a.weights[ours] ?? 0) * (b.weights[theirs] ?? 0);
    if (order <= 0) ours++;
    if (order >= 0) theirs++;
  }
  return sum;
}

/** FNV-1a, cut to the 30 bits that every engine holds as a small integer. */
function hashTerm(name: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}
