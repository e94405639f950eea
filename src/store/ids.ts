import { randomUUID } from 'node:crypto';

let lastTime = 0;
let counter = 0;

/** A version 7 UUID. Those made in one millisecond by one process keep their order. */
export function newId(time = Date.now()): string {
  counter = time === lastTime ? (counter + 1) & 0xfff : 0;
  lastTime = time;
  const clock = time.toString(16).padStart(12, '0');
  return `${clock.slice(0, 8)}-${clock.slice(8)}-7${counter.toString(16).padStart(3, '0')}${randomUUID().slice(18)}`;
}
