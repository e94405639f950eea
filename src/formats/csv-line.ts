import { stringify } from 'csv-stringify/sync';

/** One CSV record. With `guard`, a cell that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvLine(cells: readonly string[], guard = true): string {
  return stringify([cells], { escape_formulas: guard, quoted_match: /[\r\n;\t]/ });
}
