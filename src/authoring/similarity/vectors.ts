/** TF-IDF vectors, their cosine, and an inverted index that finds near ones without trying every pair. Also runs in the browser. */
import type { Counts } from "./terms.ts";

/** A term is a number, since 10,000 findings hold about a million. */
export interface Vector {
  terms: Int32Array;
  weights: Float32Array;
}

/** Documents are named by their position. */
export interface Index {
  /** From 0 to 1, for each of the others. */
  compare(document: number, others: readonly number[]): number[];
  /** The searchable documents that share most of its heaviest terms. */
  nearest(document: number): number[];
}

/** As if there were this many more documents, so that a small catalogue doesn't make every shared term look common. */
const PRIOR_DOCUMENTS = 20;

/** These bounds keep the work linear when thousands of findings share a term. */
const MOST = { queryTerms: 12, postingsPerTerm: 100, neighbours: 8 };

/** A term weighs more the more often the document has it. This depends on no other document, so it can be cached. */
export function toFrequencies(counts: Counts): Vector {
  const byTerm = new Map(Array.from(counts, ([name, count]) => [hashTerm(name), count]));
  const terms = Int32Array.from(byTerm.keys()).sort();
  return { terms, weights: Float32Array.from(terms, (term) => Math.sqrt(byTerm.get(term) ?? 0)) };
}

export function createIndex(frequencies: readonly Vector[], searchable: readonly number[] = []): Index {
  const { vectors, size } = weighByRarity(frequencies);
  const postings = Array.from(
    { length: size },
    (): Record<"documents" | "weights", number[]> => ({ documents: [], weights: [] }),
  );
  for (const document of searchable) {
    const { terms, weights } = vectors[document] as Vector;
    terms.forEach((term, at) => {
      const posting = postings[term];
      if (!posting || posting.documents.length === MOST.postingsPerTerm) return;
      posting.documents.push(document);
      posting.weights.push(weights[at] ?? 0);
    });
  }

  // By term and by document. Both are all zero between calls.
  const [query, sums] = [new Float32Array(size), new Float32Array(vectors.length)];
  return {
    compare(document, others) {
      const { terms, weights } = vectors[document] as Vector;
      for (const [at, term] of terms.entries()) query[term] = weights[at] ?? 0;
      const cosines = others.map((other) => dotProduct(query, vectors[other] as Vector));
      for (const term of terms) query[term] = 0;
      return cosines;
    },
    nearest(document) {
      const { terms, weights } = vectors[document] as Vector;
      const shared = [...terms.keys()].filter((at) =>
        postings[terms[at] ?? 0]?.documents.some((other) => other !== document),
      );
      const met: number[] = [];
      for (const at of heaviest(shared, weights, MOST.queryTerms)) {
        const posting = postings[terms[at] ?? 0];
        posting?.documents.forEach((other, index) => {
          if (other === document) return;
          if (sums[other] === 0) met.push(other);
          sums[other] = (sums[other] ?? 0) + (weights[at] ?? 0) * (posting.weights[index] ?? 0);
        });
      }
      const nearest = heaviest(met, sums, MOST.neighbours);
      for (const other of met) sums[other] = 0;
      return nearest;
    },
  };
}

/** A term weighs more the fewer documents have it. In the results, terms count from 0 up to `size`, and the length is 1. */
function weighByRarity(documents: readonly Vector[]): { vectors: Vector[]; size: number } {
  const numbers = new Map<number, number>();
  const counts: number[] = [];
  const numberTerm = (hash: number): number => {
    const term = numbers.get(hash) ?? counts.length;
    if (term === counts.length) numbers.set(hash, term);
    counts[term] = (counts[term] ?? 0) + 1;
    return term;
  };
  const vectors = documents.map(({ terms, weights }) => ({ terms: terms.map(numberTerm), weights: weights.slice() }));
  const rarities = counts.map((count) => Math.log((documents.length + PRIOR_DOCUMENTS) / count));
  for (const { terms, weights } of vectors) {
    for (let at = 0; at < terms.length; at++) weights[at] = (weights[at] ?? 0) * (rarities[terms[at] ?? 0] ?? 0);
    const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0));
    for (let at = 0; at < terms.length; at++) weights[at] = (weights[at] ?? 0) / length;
  }
  return { vectors, size: counts.length };
}

function dotProduct(byTerm: Float32Array, { terms, weights }: Vector): number {
  let sum = 0;
  for (let at = 0; at < terms.length; at++) sum += (byTerm[terms[at] ?? 0] ?? 0) * (weights[at] ?? 0);
  return sum;
}

/** The `most` positions with the greatest weights, without sorting them all. */
function heaviest(positions: number[], weights: Float32Array, most: number): number[] {
  const best: number[] = [];
  for (const position of positions) {
    let rank = best.length;
    while (rank > 0 && (weights[best[rank - 1] ?? 0] ?? 0) < (weights[position] ?? 0)) rank--;
    if (rank < most) best.splice(rank, 0, position);
    if (best.length > most) best.pop();
  }
  return best;
}

/** FNV-1a, cut to the 30 bits that every engine holds as a small integer. */
function hashTerm(name: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}
