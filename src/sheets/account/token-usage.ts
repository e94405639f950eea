import { getTokenUsage } from '../../api/inferences/usage.ts';
import { allTasks } from '../../client/tasks.ts';
import { t } from '../../text/translate.ts';
import { optionalIsoTime } from '../../time/iso-time.ts';
import { namedRange, RANGE_NAMES, readRange } from '../../time/time-range.ts';
import { findTask } from '../../workflows/tasks/find-task.ts';
import { FieldError } from '../inputs.ts';
import { type Action, withInputs } from '../sheet.ts';

export const TOKEN_USAGE: Action<unknown> = withInputs({
  verb: 'tokens',
  summary: 'Token usage',
  example: '--task support-bot --since 7d',
  permission: 'usage:read',
  needsNoRow: true,
  readOnly: true,
  inputs: {
    task: { label: 'Task' },
    range: { label: 'Range', options: ['', ...RANGE_NAMES] },
    since: { label: 'Since', hint: 'such as 7d or 2026-03-08' },
    until: { label: 'Until' },
  },
  async choices(client) {
    const names = (await allTasks(client, {})).map(({ name }) => name);
    return () => ({ task: ['', ...names] });
  },
  async run({ client, values: { task, range, since, until } }) {
    if (range && (since || until)) throw new FieldError('range', t('Give a range or times, not both.'));
    const { start, end } = range
      ? namedRange(range, Date.now())
      : readRange(since || undefined, until || undefined, Date.now());
    const taskId = task ? (await findTask(client, task, 'any')).id : undefined;
    const group_by = taskId ? (['rule_type', 'task'] as const) : (['rule_type'] as const);
    const query = { start_time: optionalIsoTime(start), end_time: optionalIsoTime(end), group_by: [...group_by] };
    const data = (await client.call(getTokenUsage, { query })).filter(({ task_id }) => !taskId || task_id === taskId);
    const table = data.map(({ rule_type, count }) => ({
      rule_type,
      checked: count.inference,
      sent_to_judges: count.eval_prompt + count.eval_completion,
    }));
    return { data, table };
  },
});
