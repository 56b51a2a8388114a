/** An inverted index, which finds a vector's near neighbours without trying every pair. */
import type { Vector } from "./vectors.ts";

/** These bounds keep the work linear when thousands of findings share a term. */
const MOST = { queryTerms: 12, postingsPerTerm: 100, neighbours: 8 };

/** Gives a function that finds the positions of the vectors which share most of a query's heaviest terms. */
export function neighbourIndex(vectors: readonly Vector[], queries: readonly Vector[]): (vector: Vector) => number[] {
  const postings = new Map<number, { positions: number[]; weights: number[] }>();
  for (const { terms } of queries)
    for (const term of terms) if (!postings.has(term)) postings.set(term, { positions: [], weights: [] });
  for (const [position, { terms, weights }] of vectors.entries()) {
    terms.forEach((term, at) => {
      const posting = postings.get(term);
      if (!posting || posting.positions.length === MOST.postingsPerTerm) return;
      posting.positions.push(position);
      posting.weights.push(weights[at] ?? 0);
    });
  }

  const sums = new Float32Array(vectors.length);
  return (vector) => {
    const postingsAt = (at: number) => postings.get(vector.terms[at] ?? 0);
    const isShared = (at: number): boolean => !!postingsAt(at)?.positions.some((other) => vectors[other] !== vector);
    const met: number[] = [];
    for (const at of heaviest([...vector.terms.keys()].filter(isShared), vector.weights, MOST.queryTerms)) {
      const { positions = [], weights = [] } = postingsAt(at) ?? {};
      positions.forEach((other, index) => {
        if (vectors[other] === vector) return;
        if (sums[other] === 0) met.push(other);
        sums[other] = (sums[other] ?? 0) + (vector.weights[at] ?? 0) * (weights[index] ?? 0);
      });
    }
    const nearest = heaviest(met, sums, MOST.neighbours);
    for (const other of met) sums[other] = 0;
    return nearest;
  };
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
