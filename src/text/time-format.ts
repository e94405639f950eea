import { format } from 'date-fns/format';

const PATTERNS = {
  clock: 'HH:mm',
  grid: 'MMM dd, HH:mm',
  long: 'MMM dd, yyyy, HH:mm',
  picker: 'yyyy/MM/dd hh:mm a',
  stamp: 'yyyy/MM/dd HH:mm:ss',
};

/** A time in the local zone. A value that is no time is shown as it came. */
export function formatTime(time: number, style: keyof typeof PATTERNS): string {
  if (Number.isNaN(new Date(time).getTime())) return String(time);
  const text = format(time, PATTERNS[style]);
  return style === 'stamp' ? `${text} ${zoneName(time)}` : text;
}

/** The short name of the local zone at a moment, such as UTC, EST or GMT+1. */
export function zoneName(time: number): string {
  const parts = new Intl.DateTimeFormat('en', { timeZoneName: 'short' }).formatToParts(time);
  return parts.find((part) => part.type === 'timeZoneName')?.value ?? '';
}

export function zoneId(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone;
}
