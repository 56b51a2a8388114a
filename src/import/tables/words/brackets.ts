import { splitCode } from "../../../base/text/plain-text.ts";

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** The text with all that lies in code or brackets blanked out, at the same length. A bracket never closed hides nothing. */
export function topLevel(text: string): string {
  const characters = text.split("");
  for (const { from, to, code } of splitCode(text)) if (code) characters.fill("_", from, to);

  const open: number[] = [];
  const ends = new Map<number, number>();
  for (const [index, character] of characters.entries()) {
    const last = open.at(-1);
    if (character in CLOSERS) open.push(index);
    else if (last !== undefined && character === CLOSERS[characters[last] ?? ""]) ends.set(open.pop() ?? 0, index);
  }
  for (let index = 0; index < characters.length; index++) {
    const end = ends.get(index);
    if (end === undefined) continue;
    characters.fill("_", index + 1, end);
    index = end;
  }
  return characters.join("");
}

/** Splits at a global pattern, outside code and brackets. */
export function splitTopLevel(text: string, separator: RegExp): string[] {
  const pieces: string[] = [];
  let from = 0;
  for (const { 0: found, index } of topLevel(text).matchAll(separator)) {
    pieces.push(text.slice(from, index));
    from = index + found.length;
  }
  return [...pieces, text.slice(from)].map((piece) => piece.trim()).filter(Boolean);
}
