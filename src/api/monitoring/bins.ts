// Bins are closed on the right. One for exactly one value therefore begins at the number just below it.

export function justBelow(value: number): number {
  if (value === 0) return -Number.MIN_VALUE;
  const number = Float64Array.of(value);
  const bits = new BigInt64Array(number.buffer);
  bits[0] = (bits[0] as bigint) + (value > 0 ? -1n : 1n);
  return number[0] as number;
}

/** Whether the next bin is for exactly one value. */
export function endsBelowTie(edges: readonly number[], bin: number): boolean {
  const next = edges[bin + 1];
  return next !== undefined && edges[bin] === justBelow(next);
}
