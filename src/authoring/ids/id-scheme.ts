/** The two ways to give out ids. Also runs in the browser. */

/** Neither holds a character that is mistaken for another, and with no vowel they spell no word. */
const [DIGITS, LETTERS] = ["23456789", "bcdfghjkmnpqrstvwxz"];

/** One past the area's highest number, written the way that one is. */
export function nextId(taken: readonly string[], area: string): string {
  const numbered = /\d$/.test(area) ? /^(-)(\d+)(?:[a-z]?$|-)/i : /^(-?)(\d+)(?:[a-z]?$|-)/i;
  let highest = { separator: "-", digits: "00" };
  for (const id of taken) {
    if (!id.toLowerCase().startsWith(area.toLowerCase())) continue;
    const [, separator = "", digits] = numbered.exec(id.slice(area.length)) ?? [];
    if (digits && BigInt(digits) > BigInt(highest.digits)) highest = { separator, digits };
  }
  const number = String(BigInt(highest.digits) + 1n).padStart(highest.digits.length, "0");
  return area + highest.separator + number;
}

/** A digit and a letter come first, so that it is no word and no number. */
export function randomId(area: string): string {
  const alphabets = [DIGITS, LETTERS, ...Array(3).fill(DIGITS + LETTERS)];
  const dice = crypto.getRandomValues(new Uint32Array(alphabets.length));
  return `${area}-${alphabets.map((characters, index) => characters[(dice[index] ?? 0) % characters.length]).join("")}`;
}
