import type { Backtest } from './backtest.ts';

/** How many inferences may change their verdict: a count, or a percentage of those that were replayed. */
export interface Allowance {
  readonly amount: number;
  readonly unit: 'rows' | 'percent';
}

export interface GateOutcome {
  readonly direction: 'newly_failing' | 'newly_passing';
  readonly limit: string;
  readonly count: number;
  /** Unavailable where the inferences that could not be replayed might take the count over the limit. */
  readonly result: 'Pass' | 'Fail' | 'Unavailable';
  readonly message: string;
}

const isOver = (count: number, total: number, { amount, unit }: Allowance): boolean =>
  unit === 'rows' ? count > amount : count * 100 > amount * total;

export function gate(report: Backtest, direction: GateOutcome['direction'], allowance: Allowance): GateOutcome {
  const count = report[direction].length;
  const replayed = report.checked - report.unavailable;
  const unknown = report.unavailable - report.without_response;
  const limit = `${allowance.amount}${allowance.unit === 'percent' ? '%' : ''}`;
  const found = `${count} of ${replayed} replayed inferences would newly ${direction === 'newly_failing' ? 'fail' : 'pass'}`;
  const about = { direction, limit, count };
  if (isOver(count, replayed, allowance))
    return { ...about, result: 'Fail', message: `Gate failed: ${found}, over the limit of ${limit}.` };
  const noneReplayed = replayed === 0 && report.checked > 0;
  if (noneReplayed || isOver(count + unknown, replayed + unknown, allowance)) {
    const message = `Gate undecided: ${found}, but ${report.unavailable} could not be replayed. The limit is ${limit}.`;
    return { ...about, result: 'Unavailable', message };
  }
  return { ...about, result: 'Pass', message: `Gate passed: ${found}, within the limit of ${limit}.` };
}
