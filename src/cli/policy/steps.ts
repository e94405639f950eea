import { isOn } from '../../config/settings.ts';
import { InputError } from '../../errors/input-error.ts';
import { applyPlan } from '../../workflows/policy/apply.ts';
import { changesIn, leftoversIn } from '../../workflows/policy/changes.ts';
import type { Plan } from '../../workflows/policy/plan.ts';
import type { Change } from '../../workflows/policy/steps.ts';
import { unlessClosed } from '../exit.ts';
import type { Invocation } from '../invocation.ts';
import type { Column } from '../output/columns.ts';
import { type ApplyFlags, applyOptionsFrom } from './apply-flags.ts';
import { backtestSummary, effectLines, type GatedBacktest } from './backtest.ts';
import { coloured, diffLines, fenced, leftoverLines, paragraphs, summaryOf } from './plan-text.ts';

// The steps that plan, apply and rollback share.

export const CHANGE_COLUMNS: Column<Change>[] = (['action', 'kind', 'task', 'name'] as const).map((name) => ({
  name,
  value: (change) => change[name],
}));

export async function printPlan(
  { printer }: Invocation,
  plan: Plan,
  backtest: GatedBacktest | undefined,
): Promise<void> {
  const changes = changesIn(plan);
  const leftovers = leftoversIn(plan);
  const diff = diffLines(changes);
  const left = leftoverLines(leftovers);
  const tested = backtest ? [backtestSummary(backtest)] : [];
  const effects = backtest ? effectLines(backtest) : [];
  const print = {
    json: () => printer.json({ changes, leftovers, backtest }),
    table: () => printer.write(paragraphs(diff.map(coloured), left, [summaryOf(changes)], [...tested, ...effects])),
    markdown: () =>
      printer.write(
        paragraphs(
          ['### Guardrail policy'],
          [`**${summaryOf(changes)}**`],
          fenced(diff, 'diff'),
          fenced(left),
          tested.map((line) => `**${line}**`),
          ...(backtest?.gates ?? []).map(({ message }) => [`**${message}**`]),
          fenced(effects),
        ),
      ),
  }[printer.format as string];
  await (print?.() ?? printer.list(changes, { columns: CHANGE_COLUMNS })).catch(unlessClosed);
}

/** A CI secret that is missing must not turn into changes to a store that nobody uses. */
export function requireNamedTarget({ factory: { env }, flags, target }: Invocation): void {
  const named = flags.profile ?? (env.HANDRAIL_PROFILE || undefined);
  if (isOn(env.CI || undefined, false) && target.kind === 'embedded' && named === undefined)
    throw new InputError('CI is set and no server is named. Set HANDRAIL_URL, or pass --url or --profile.');
}

/** Applies a plan and says so. Gives the ids of its tasks. */
export async function carryOut(invocation: Invocation, plan: Plan, flags: ApplyFlags): Promise<string[]> {
  const count = changesIn(plan).length;
  const ids = await applyPlan(await invocation.client(), plan, applyOptionsFrom(invocation, flags)).catch(
    (error: unknown) => {
      if (!['ReadOnlyError', 'ApiError', 'Declined'].includes((error as Error).name))
        invocation.note('The policy may be applied in part. Run this again to finish it.');
      throw error;
    },
  );
  invocation.changed(count === 0 ? 'No changes' : `Applied ${count} ${count === 1 ? 'change' : 'changes'}`);
  return ids;
}
