import * as z from 'zod';
import { uuid } from '../fields.ts';

// A sync takes a dataset piece by piece. A piece is one file, or one hour of a table.

/** In a block of a table's rows, this last column gives each row's hour. */
export const HOUR_COLUMN = 'handrail:hour';
export const MOST_PIECES_AT_ONCE = 500;

const storedText = z
  .string()
  .max(10_000)
  .regex(/^[^\0]*$/);

export const Piece = z.object({
  key: storedText,
  /** Changes when the piece does. */
  version: storedText,
  /** Of a table: hours since 1970, or null for the rows that have no time. */
  hour: z.int().nullable().optional(),
  /** Why it cannot be taken. */
  error: z.string().max(10_000).optional(),
});
export type Piece = z.output<typeof Piece>;

export const Pieces = z.array(Piece).max(MOST_PIECES_AT_ONCE);

/** The uploaded rows of one file, or of some hours of a table. */
export const Delivery = z.object({
  name: storedText,
  side: z.enum(['prediction', 'truth']),
  batch_id: uuid,
  blocks: z.int().min(0),
  pieces: Pieces.min(1),
});
export type Delivery = z.output<typeof Delivery>;
