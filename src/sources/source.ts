import type { Connector } from '../api/connectors/connectors.ts';
import type { Piece } from '../api/connectors/pieces.ts';
import { InputError } from '../errors/input-error.ts';
import type { Table } from '../formats/table/table.ts';

/** What is read in one go: a file, or some hours of a table. */
export interface Reading {
  readonly name: string;
  readonly pieces: readonly Piece[];
  withTable<T>(wanted: Wanted, use: (table: Table) => Promise<T>): Promise<T>;
}

export interface Wanted {
  /** Columns that a JSON file may have although its first objects lack them. */
  readonly expected: readonly string[];
  /** Given a header, the places of the columns that are needed. It throws if one is lacking. */
  placesIn(table: Table): readonly number[];
  warn(message: string): void;
}

/** What a location holds. */
export interface Survey {
  readonly pieces: readonly Piece[];
  /** What its pieces are called, such as "files". */
  readonly unit: string;
  /** A sentence for each thing that is there and is not read. */
  readonly skipped: readonly string[];
  /** The readings that take these of its pieces. */
  readingsOf(changed: readonly Piece[]): Reading[];
}

/** Something that gives a first look at its rows. */
export interface Sample {
  readonly name: string;
  withTable(use: (table: Table) => Promise<void>): Promise<void>;
}

/** Files or tables, as the service and a worker both read them. */
export interface RowSource {
  /** Throws if it cannot be read. */
  check(): Promise<unknown>;
  listDatasets(): Promise<Connector['available']>;
  samplesAt(location: string, rowCount: number): Promise<Sample[]>;
  /** `timeColumns` are the names that a table's time column may have, best first. With `firstIsNeeded`, no other will do. */
  survey(location: string, timeColumns: readonly string[], firstIsNeeded: boolean): Promise<Survey>;
}

/** A file that neither its name nor its content shows to be the model's data. It is named, and fails no sync. */
export class NotData extends InputError {}
