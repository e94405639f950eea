import { isDeepStrictEqual } from 'node:util';
import type { AuditEntry } from '../../api/account/organisations.ts';

export const AUDIT_EVENTS = [
  'created',
  'edited',
  'deleted',
  'restored',
  'enabled',
  'disabled',
  'acknowledged',
  'resolved',
  'reopened',
] as const;
type AuditEvent = (typeof AUDIT_EVENTS)[number];

/** A field that differs. A side on which the thing or the field did not exist is undefined. */
interface FieldChange {
  readonly field: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

const isEmpty = (value: unknown) => value === undefined || value === null || isDeepStrictEqual(value, []);
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function textOf(value: unknown): string | undefined {
  if (isEmpty(value)) return undefined;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function differences(field: string, before: unknown, after: unknown): FieldChange[] {
  if (!isRecord(before) && !isRecord(after)) {
    const change = { field, before: textOf(before), after: textOf(after) };
    return change.before === change.after ? [] : [change];
  }
  const old = isRecord(before) ? before : {};
  const now = isRecord(after) ? after : {};
  const keys = [...new Set([...Object.keys(old), ...Object.keys(now)])];
  return keys.flatMap((key) => differences(field ? `${field}.${key}` : key, old[key], now[key]));
}

export const changesOf = ({ before, after }: AuditEntry): FieldChange[] => differences('', before, after);

export function changesText(entry: AuditEntry): string {
  const sides = ({ before, after }: FieldChange) =>
    entry.action === 'changed' ? `${before ?? '-'} -> ${after ?? '-'}` : (before ?? after);
  return changesOf(entry)
    .map((change) => `${change.field}: ${sides(change)}`)
    .join('; ');
}

const SWITCH_EVENTS: Readonly<Record<string, AuditEvent | undefined>> = {
  'archived true': 'deleted',
  'archived false': 'restored',
  'enabled true': 'enabled',
  'enabled false': 'disabled',
  'status acknowledged': 'acknowledged',
  'status resolved': 'resolved',
  'status new': 'reopened',
};

/** What happened, in the word that its author would use. A deleted task is only archived, so its `action` is "changed". */
export function eventOf(entry: AuditEntry): AuditEvent {
  if (entry.action !== 'changed') return entry.action;
  const [only, ...others] = changesOf(entry);
  if (!only || others.length > 0) return 'edited';
  return SWITCH_EVENTS[`${only.field} ${only.after}`] ?? 'edited';
}

/** An edit of a rule is stored as a new rule and the removal of the old one. This shows the two as one change. */
export function withEditsJoined(entries: readonly AuditEntry[]): AuditEntry[] {
  const removals = new Map(entries.filter(({ action }) => action === 'deleted').map((each) => [each.target_id, each]));
  const joined = new Set<AuditEntry>();
  const shown = entries.map((entry): AuditEntry => {
    const { replaces, ...after } = isRecord(entry.after) ? entry.after : {};
    const removal = typeof replaces === 'string' ? removals.get(replaces) : undefined;
    if (!removal) return entry;
    joined.add(removal);
    return { ...entry, action: 'changed', before: removal.before, after };
  });
  return shown.filter((entry) => !joined.has(entry));
}
