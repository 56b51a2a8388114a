/** One argument of a command that a person will copy into a shell. Double quotes also work on Windows. */
export function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_.,:=/@+-]+$/u.test(text)) return text;
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}
