import type { Option } from 'commander';
import type { ApplyOptions } from '../../workflows/policy/apply-stepwise.ts';
import type { Invocation } from '../invocation.ts';
import { option } from '../options.ts';

export type ApplyFlags = Pick<ApplyOptions, 'wait' | 'allowGap'> & { readonly yes?: boolean };

export const applyFlagOptions = (): Option[] => [
  option('--no-wait', 'remove old rules at once, though on an Arthur engine the new ones may not count yet'),
  option('--allow-gap', "at an Arthur engine's cap on model rules, remove the old rule first"),
];

export function applyOptionsFrom(invocation: Invocation, { wait, allowGap, yes }: ApplyFlags): ApplyOptions {
  let announced = false;
  return {
    wait,
    allowGap,
    signal: invocation.factory.signal,
    onProgress: (done, total) => invocation.progress.show('Tasks', done, total),
    async onGap(seconds) {
      invocation.note(`With --no-wait, neither the old rule nor the new one may run for up to ${seconds} s.`);
      if (invocation.interactive) await invocation.confirm('Go on?', yes);
    },
    onWait(seconds) {
      if (!announced)
        invocation.note(
          `Waiting ${seconds} s for the new rules to count, before the old ones are removed. --no-wait skips this.`,
        );
      announced = true;
      invocation.progress.show('Seconds left:', seconds);
    },
  };
}
