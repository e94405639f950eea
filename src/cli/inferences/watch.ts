import { shortId } from '../../api/ids.ts';
import { failedRuleNames, type Inference, resultsOf, shownResult } from '../../api/inferences/inferences.ts';
import { messageOf } from '../../errors/input-error.ts';
import { option, wholeNumber } from '../options.ts';
import type { Verb } from '../verb.ts';
import { INFERENCE_COLUMNS } from './columns.ts';
import { type FilterFlags, filterFrom, filterOptionsWithout } from './filter-flags.ts';

/** A terminal's table cannot be laid out before its rows have come, so each gets fixed columns. */
async function liveLine(width: number): Promise<(row: Inference) => string> {
  const { enoughFor, fitTo, truncate } = await import('../../drawing/cells.ts');
  const { cleanLine } = await import('../../text/clean.ts');
  const { theme, withVerdict } = await import('../../drawing/theme.ts');
  const { formatTime } = await import('../../time/time-format.ts');
  return (row) => {
    const { inference_prompt: prompt, inference_response: response } = row;
    const text = (value: string) => cleanLine(enoughFor(value, width));
    const failed = failedRuleNames(resultsOf(row)).join(', ');
    const cells = [
      theme.muted(formatTime(row.created_at, 'grid')),
      theme.primary(text(shortId(row.id))),
      withVerdict(shownResult(row), text(shownResult(row))),
      fitTo(text(row.task_name ?? ''), 12),
      (failed && theme.bad(`${text(failed)}: `)) +
        (response
          ? `${truncate(text(prompt.message), Math.floor(width / 5))} -> ${text(response.message)}`
          : text(prompt.message)),
    ];
    return truncate(cells.join('  '), width);
  };
}

export const tailVerb: Verb<FilterFlags & { limit?: number }> = {
  usage: 'tail',
  summary: 'Print inferences as they come',
  details:
    'A row is printed again when its response comes. With --since or --range, the rows since then come first. --json prints JSON Lines.',
  options: [
    ...filterOptionsWithout('sort', 'until'),
    option('--limit <count>', 'stop after so many rows').argParser(wholeNumber(1, 1e9)),
  ],
  prints: true,
  examples: [
    'handrail inference tail --task support-bot --result Fail',
    'handrail inference tail --since 10m --jq .id',
  ],
  async run(invocation, flags) {
    const { printer, factory } = invocation;
    const { tail } = await import('../../workflows/inferences/tail.ts');
    const filter = await filterFrom(flags, invocation);
    const line =
      printer.format === 'table' && factory.stdout.isTTY ? await liveLine(factory.stdout.columns ?? 80) : undefined;
    const print = line ? (row: Inference) => printer.write(`${line(row)}\n`) : await printer.live(INFERENCE_COLUMNS);
    let printed = 0;
    for await (const row of tail(await invocation.client(), filter, {
      signal: factory.signal,
      onReady: () => invocation.note(`Following ${invocation.place}. Ctrl+C stops.`),
      onConnection: (error) =>
        invocation.note(error ? `Connection lost; trying again. ${messageOf(error)}` : 'Connected again.'),
    })) {
      await print(row);
      if (++printed === flags.limit) return;
    }
  },
};
