import type { Dialect, TableName } from '../connectors/warehouse.ts';
import { InputError } from '../errors/input-error.ts';
import { quoted } from '../text/clean.ts';

// A location names a table as SQL does, such as `sales.scores` or `sales."Q1.scores"`. It never reaches a query as it was typed.

const PART = /"((?:[^"]|"")+)"|`([^`]+)`|([^."`]+)/g;
const WHOLE = new RegExp(`^(?:${PART.source})(?:\\.(?:${PART.source})){0,2}$`);

export function readTableName(location: string, { fold }: Pick<Dialect, 'fold'>): TableName {
  if (!WHOLE.test(location) || /\p{Cc}/u.test(location))
    throw new InputError(
      `The location ${quoted(location)} is no table's name, such as SCHEMA.TABLE. See: handrail connector datasets`,
    );
  return [...location.matchAll(PART)].flatMap(([, inQuotes, inBackticks, bare = '']) => {
    // BigQuery's users put one pair of backticks around the whole name.
    if (inBackticks) return inBackticks.split('.');
    return inQuotes ? inQuotes.replaceAll('""', '"') : fold(bare);
  });
}

export const writeTableName = (table: TableName, { fold }: Pick<Dialect, 'fold'>): string =>
  table
    .map((part) => (/^[\w$-]+$/.test(part) && fold(part) === part ? part : `"${part.replaceAll('"', '""')}"`))
    .join('.');
