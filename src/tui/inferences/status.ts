import { shortId, UUID } from '../../api/ids.ts';
import type { InferenceFilter } from '../../api/inferences/inferences.ts';
import { cellWidth } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { cleanField, quoted } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { FILTER_FIELDS, type FilterField, type Selection } from '../../workflows/inferences/query/fields.ts';
import { queryText } from '../../workflows/inferences/query/language.ts';
import { rangeNameOf } from '../../workflows/inferences/query/resolve.ts';
import { rangeLabel } from './date-range.tsx';
import { choiceName } from './view.ts';

function searchLabel(found: InferenceFilter): string {
  if (found.search) return t('Text');
  if (found.conversation_id) return t('Conversation ID');
  return found.user_id ? t('User ID') : t('Inference ID');
}

function valueName(field: FilterField, value: string): string {
  if (field.choices) return choiceName(field, value);
  return UUID.test(value) ? shortId(value) : value;
}

/** The range, the search and the filters in force: in words, or as a query where only that fits. */
export function selectionLine(selection: Selection, found: InferenceFilter | undefined, width: number): string {
  const chip = (label: string, value: string) => `${label}: ${theme.primary(cleanField(value))}`;
  const filters = FILTER_FIELDS.flatMap((field) => {
    const values = selection.filters[field.key]?.map((value) => valueName(field, value));
    return values ? [chip(t(field.label), values.join(', '))] : [];
  });
  const search = selection.search ? [chip(found ? searchLabel(found) : t('Search'), quoted(selection.search))] : [];
  const range = rangeLabel(rangeNameOf(selection, found), selection);
  const line = (...parts: string[]) => parts.join(theme.muted(` ${theme.glyphs.dot} `));
  const words = line(range, ...search, ...filters);
  const query = theme.primary(`/ ${cleanField(queryText(selection))}`);
  if (cellWidth(words) <= width || filters.length === 0) return words;
  // The end will be cut, and two exact times would leave no room for a filter.
  return cellWidth(query) < cellWidth(words) ? query : line(...search, ...filters, range);
}

export function positionText(first: number, shown: number, count: number | null | undefined): string {
  if (shown === 0) return '';
  const rows = { from: first + 1, to: first + shown };
  return typeof count === 'number'
    ? t('{{from}}-{{to}} of {{total}}', { ...rows, total: count })
    : t('{{from}}-{{to}}', rows);
}
