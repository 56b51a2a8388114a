/** A large catalogue has several search indexes, so that an edit makes only one anew. The browser merges them. */

const MOST_IN_A_PART = 2500;

export const SEARCH_FOLDER = "pagefind/";

/** Under the site's base. Their number doubles, so it changes seldom as a catalogue grows. */
export function searchFolders(records: number): string[] {
  const length = 2 ** Math.ceil(Math.log2(Math.max(1, records / MOST_IN_A_PART)));
  return Array.from({ length }, (_, index) => (index === 0 ? SEARCH_FOLDER : `${SEARCH_FOLDER}${index + 1}/`));
}
