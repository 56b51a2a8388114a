/** CSV for a spreadsheet. Also runs in the browser. */

/** What a spreadsheet would run as a formula. Apostrophes before it count, so that the guard can be undone exactly. */
const FORMULA = /^'*[=+\-@\t\r]/;

/** Without the byte order mark, Excel reads UTF-8 as the system's code page. */
export function csvText(rows: string[][]): string {
  return `\uFEFF${rows.map((row) => `${row.map(csvCell).join(",")}\r\n`).join("")}`;
}

/** A cell as it was before `csvText` guarded it. */
export function withoutFormulaGuard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

function csvCell(value: string): string {
  const text = FORMULA.test(value) ? `'${value}` : value;
  // Some locales split at semicolons, which would start a new cell in the middle of this one.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
