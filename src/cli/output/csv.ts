import { stringify } from 'csv-stringify/sync';

/** One CSV record. A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvLine(cells: readonly string[]): string {
  return stringify([cells], { escape_formulas: true, quoted_match: /[\r\n;\t]/ });
}
