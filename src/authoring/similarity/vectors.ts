/** TF-IDF vectors and their cosine. Terms are numbered, since 10,000 findings hold about a million. */
import type { Counts } from "./terms.ts";

/** Its length is 1, unless it is empty. */
export interface Vector {
  /** In ascending order. */
  terms: Int32Array;
  weights: Float32Array;
}

/** As if there were this many more documents, so that a small catalogue doesn't make every shared term look common. */
const PRIOR_DOCUMENTS = 20;

/** A term weighs more the more often a document has it, and the fewer documents do. */
export function toVectors<Document>(
  documents: readonly Document[],
  countsOf: (document: Document) => Counts,
): Vector[] {
  const numbers = new Map<string, number>();
  const documentCounts: number[] = [];
  const countByTerm: number[] = [];
  const vectors = documents.map((document): Vector => {
    const own: number[] = [];
    for (const [name, count] of countsOf(document)) {
      const term = numbers.get(name) ?? numbers.size;
      if (term === numbers.size) numbers.set(name, term);
      documentCounts[term] = (documentCounts[term] ?? 0) + 1;
      countByTerm[term] = count;
      own.push(term);
    }
    const terms = new Int32Array(own).sort();
    return {
      terms,
      weights: new Float32Array(terms.length).map((_, at) => Math.sqrt(countByTerm[terms[at] ?? 0] ?? 0)),
    };
  });

  const rarities = documentCounts.map((count) => Math.log((documents.length + PRIOR_DOCUMENTS) / count));
  for (const vector of vectors) {
    vector.weights = vector.weights.map((weight, at) => weight * (rarities[vector.terms[at] ?? 0] ?? 0));
    const length = Math.sqrt(cosine(vector, vector));
    vector.weights = vector.weights.map((weight) => weight / length);
  }
  return vectors;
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
