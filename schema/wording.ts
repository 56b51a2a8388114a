import { closest, distance } from "fastest-levenshtein";

/** Drops case and separators, so that `Partly inferred` meets `partly-inferred`. */
export function fold(word: string): string {
  return word.toLowerCase().replace(/[\s_-]+/g, "");
}

/** ` Did you mean "x"?` when one of the known words is a plausible typo away, else nothing. */
export function didYouMean(word: string, known: readonly string[]): string {
  if (known.length === 0 || word.length > 100) return "";
  const folded = known.map(fold);
  const nearest = closest(fold(word), folded);
  const plausible = distance(fold(word), nearest) <= (word.length < 4 ? word.length - 2 : Math.max(2, word.length / 3));
  return plausible ? ` Did you mean "${known[folded.indexOf(nearest)]}"?` : "";
}

/** A message without what `didYouMean` added. */
export function withoutSuggestion(message: string): string {
  return message.replace(/ Did you mean "[^"]*"\?/, "");
}

/** `a, b or c`. */
export function oneOf(words: readonly string[]): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`;
}

/** `a, b and 3 more`. */
export function firstOf(all: readonly string[], most: number): string {
  return all.slice(0, most).join(", ") + (all.length > most ? ` and ${all.length - most} more` : "");
}

/** `fixed (open on dbos)`, or the status alone if no runtime has another. */
export function withExceptions(status: string, onRuntimes: [runtime: string, status: string][]): string {
  const others = onRuntimes.filter(([, own]) => own !== status).map(([runtime, own]) => `${own} on ${runtime}`);
  return others.length > 0 ? `${status} (${others.join(", ")})` : status;
}

/** `1 finding`, `2 findings`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  // `toLocaleString` would have the command wait for the locale's tables.
  return `${String(amount).replace(/\B(?=(?:\d{3})+$)/g, ",")} ${amount === 1 ? singular : plural}`;
}

export function capitalize(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase());
}
