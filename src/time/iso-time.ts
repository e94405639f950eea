const ISO =
  /^(\d{4})[-/](\d{2})[-/](\d{2})(?:[T ](\d{1,2}):(\d{2})(?::(\d{2})(?:[.,](\d+))?)? ?([AP]M)? ?(Z|[+-]\d{2}(?::?\d{2})?)?)?$/i;

interface IsoTime {
  readonly time: number;
  readonly dateOnly: boolean;
}

/** Reads a year-first date with an optional time and zone. Impossible dates such as 30 February give nothing. */
export function readIsoTime(text: string, zoneless: 'local' | 'utc'): IsoTime | undefined {
  const parts = ISO.exec(text);
  if (!parts) return undefined;
  const [year = 0, month = 0, day = 0, clock = 0, minute = 0, second = 0] = parts
    .slice(1, 7)
    .map((part) => Number(part ?? 0));
  const [fraction = '', half, zone] = parts.slice(7);
  if (half && (clock < 1 || clock > 12)) return undefined;
  const hour = half ? (clock % 12) + (half.toUpperCase() === 'PM' ? 12 : 0) : clock;
  const milliseconds = Number(fraction.padEnd(3, '0').slice(0, 3));
  const utc = new Date(Date.UTC(year, month - 1, day, hour, minute, second, milliseconds));
  if (utc.getUTCMonth() !== month - 1 || utc.getUTCDate() !== day || minute > 59 || second > 59) return undefined;
  const dateOnly = parts[4] === undefined;
  if (zone === undefined && zoneless === 'local') {
    return { time: new Date(year, month - 1, day, hour, minute, second, milliseconds).getTime(), dateOnly };
  }
  const offset = /([+-])(\d{2}):?(\d{2})?/.exec(zone ?? '');
  const minutes = offset ? (Number(offset[2]) * 60 + Number(offset[3] ?? 0)) * (offset[1] === '-' ? -1 : 1) : 0;
  return { time: utc.getTime() - minutes * 60_000, dateOnly };
}

/** Writes a time in UTC, such as `2026-03-08T12:00:00.000Z`. A time that is not set stays unset. */
export function optionalIsoTime(time: number | null | undefined): string | undefined {
  return time === null || time === undefined ? undefined : new Date(time).toISOString();
}
