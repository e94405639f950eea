import type { DatasetColumn } from '../api/connectors/connectors.ts';
import { UUID } from '../api/ids.ts';
import { numberIn } from '../api/monitoring/model-values.ts';
import { looseName } from '../intake/columns.ts';
import { readIsoTime } from '../time/iso-time.ts';
import type { Sampled } from './sample.ts';

function isNumber(text: string): boolean {
  try {
    return !/^0\d/.test(text) && Number.isFinite(numberIn(text, {}));
  } catch {
    return false;
  }
}

const TYPES: [DatasetColumn['type'], (text: string) => boolean][] = [
  ['bool', (text) => /^(true|false)$/i.test(text)],
  ['int', (text) => /^-?(0|[1-9]\d*)$/.test(text)],
  ['float', isNumber],
  ['uuid', (text) => UUID.test(text)],
  ['date', (text) => /^\d{4}-\d\d-\d\d$/.test(text)],
  ['timestamp', (text) => readIsoTime(text, 'utc') !== undefined],
  ['json', (text) => /^(\{.*\}|\[.*\])$/s.test(text)],
];

const ROLES: [DatasetColumn['role'], RegExp][] = [
  ['prediction', /^predict(ion|ed)/],
  ['ground_truth', /^groundtruth$/],
  ['llm_prompt', /^(prompt|question)$/],
  ['llm_response', /^(response|answer)$/],
  ['llm_context', /^context$/],
  [null, /^((partner)?inference)?id$/],
];

const ROLE_BY_TYPE: Partial<Record<DatasetColumn['type'], DatasetColumn['role']>> = {
  int: 'continuous',
  float: 'continuous',
  str: 'categorical',
  bool: 'categorical',
};

function typeOf(texts: readonly string[]): DatasetColumn['type'] {
  if (texts.length === 0) return 'undefined';
  return TYPES.find(([, fits]) => texts.every(fits))?.[0] ?? 'str';
}

export function columnsOf(rows: readonly Sampled[], joinKey: string | undefined): DatasetColumn[] {
  const names = [...new Set(rows.flatMap(Object.keys))];
  const columns = names.map((name) => ({ name, type: typeOf(rows.flatMap((row) => row[name]?.trim() ?? [])) }));
  const time =
    columns.find(({ name }) => looseName(name) === 'timestamp') ??
    columns.find(({ type }) => type === 'timestamp' || type === 'date');
  function roleOf(name: string, type: DatasetColumn['type']): DatasetColumn['role'] {
    if (name === time?.name) return 'primary_timestamp';
    if (name === joinKey) return null;
    const byName = ROLES.find(([, pattern]) => pattern.test(looseName(name)));
    return byName ? byName[0] : (ROLE_BY_TYPE[type] ?? null);
  }
  return columns.map(({ name, type }) => ({ name, type, role: roleOf(name, type) }));
}
