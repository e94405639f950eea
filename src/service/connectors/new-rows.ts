import type { Piece } from '../../api/connectors/pieces.ts';
import { type Column, valueAt } from '../../api/monitoring/columns.ts';
import type { TakenPiece } from '../../store/connectors/pieces.ts';

// A file or an hour that has changed comes whole. Its new rows must be told from those that were taken before.

export interface NewRows {
  /** By a row's number in the whole delivery. */
  isNew(row: number): boolean;
  /** What to remember of each piece once the rows are stored. */
  readonly taken: ReadonlyMap<Piece, TakenPiece>;
  /** Tells this delivery from any other of its name. */
  readonly digest: string;
  readonly warning?: string | undefined;
}

export const rowText = (columns: readonly Column[], row: number): string =>
  JSON.stringify(columns.map((column) => valueAt(column, row)));
