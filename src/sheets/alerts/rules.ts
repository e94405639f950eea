import { isDeepStrictEqual } from 'node:util';
import { conditionText, periodText } from '../../api/alerts/alert-text.ts';
import {
  type AlertRule,
  createAlertRule,
  deleteAlertRule,
  isImpossibleRate,
  LONGEST_MINUTES,
  listAlertRules,
  MODEL_METRICS,
  NewAlertRule,
  needsAttribute,
  previewAlertRule,
  replaceAlertRule,
  SEVERITIES,
  TASK_METRICS,
} from '../../api/alerts/alerts.ts';
import { listChannels } from '../../api/alerts/channels.ts';
import { check } from '../../api/problems.ts';
import { requireOffered } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { allTasks } from '../../client/tasks.ts';
import { InputError } from '../../errors/input-error.ts';
import { t } from '../../text/translate.ts';
import { spanText } from '../../time/span.ts';
import { filterText, readFilter } from '../../workflows/monitoring/filters.ts';
import { allModels, findModel } from '../../workflows/monitoring/models.ts';
import { pick } from '../../workflows/naming.ts';
import { findTask } from '../../workflows/tasks/find-task.ts';
import { type AnyValues, FieldError, type Inputs, NAME_INPUT, type Texts, type Values } from '../inputs.ts';
import { subjectChoices } from '../names.ts';
import {
  type Action,
  type ActionContext,
  column,
  type Outcome,
  removal,
  type Sheet,
  withFilters,
  withInputs,
} from '../sheet.ts';
import { SUBJECT_INPUTS, subjectIn } from './alerts.ts';
import { unmatchedRule, warningsOn } from './rule-warnings.ts';

const ofModel = ({ model }: Texts) => Boolean(model);

const INPUTS = {
  task: { label: 'Task', hint: 'the task to watch', when: ({ model }) => !model },
  model: { label: 'Model', hint: 'the model to watch', when: ({ task }) => !task },
  metric: { label: 'Metric', options: NewAlertRule.shape.metric.options },
  rule: {
    label: 'Only this rule',
    hint: 'a guardrail rule of the task; without one, all count',
    when: ({ task }) => Boolean(task),
  },
  attribute: {
    label: 'Attribute',
    hint: 'for drift and data bounds',
    when: (texts) => ofModel(texts) && needsAttribute(texts.metric ?? ''),
  },
  filter: { label: 'Filters', hint: 'such as age>=30', kind: 'list', separator: ';', when: ofModel },
  k: { label: '@K', hint: 'for a ranked list', kind: 'number', when: ofModel },
  class: { label: 'Predicted classes', kind: 'list', when: ofModel },
  above: { label: 'Above', hint: 'fire over this value; a rate is from 0 to 1', kind: 'number', step: 1 },
  below: { label: 'Below', hint: 'fire under this value', kind: 'number', step: 1 },
  window: { label: 'Rolling window', hint: 'such as 1h, 7d, 14d or 30d', usual: '7d', kind: 'span', step: 1 },
  severity: { label: 'Severity', options: SEVERITIES, step: 1 },
  notifyEvery: {
    label: 'Notify every',
    hint: 'the least time between firings, such as 1h',
    usual: '0',
    kind: 'span',
    step: 1,
  },
  channel: { label: 'Channels', hint: 'where to send it', kind: 'list', step: 2 },
} as const satisfies Inputs;

type RuleValues = Values<typeof INPUTS> & { readonly name: string | undefined };
type RuleContext = ActionContext<AlertRule | undefined, RuleValues>;

async function valuesOf(client: Client, rule: AlertRule): Promise<Partial<RuleValues>> {
  const channels = (await client.call(listChannels, {})).filter(({ id }) => rule.channel_ids.includes(id));
  return {
    name: rule.name,
    ...(rule.task_id ? { task: rule.subject_name } : { model: rule.subject_name }),
    metric: rule.metric,
    rule: rule.rule_name ?? '',
    attribute: rule.attribute ?? '',
    filter: rule.filters.map(filterText),
    k: rule.k ?? null,
    class: rule.predicted_classes,
    ...(rule.bound === 'upper' ? { above: rule.threshold } : { below: rule.threshold }),
    window: rule.window_minutes,
    severity: rule.severity,
    notifyEvery: rule.notify_every_minutes,
    channel: channels.map(({ name }) => name),
  };
}

/** The values that differ from the rule's own. The others are not looked up again, since names can repeat. */
async function changedValues({ client, values, row }: RuleContext): Promise<Partial<RuleValues>> {
  const before: AnyValues = row ? await valuesOf(client, row) : {};
  return Object.fromEntries(Object.entries(values).filter(([id, value]) => !isDeepStrictEqual(value, before[id])));
}

/** What was given, over the rule that is being changed or copied. */
async function ruleIn(context: RuleContext): Promise<NewAlertRule> {
  const { client, values, row } = context;
  await requireOffered(client, listAlertRules, 'alerts');
  const { task, model, attribute } = values;
  if ((task && model) || !(task || model || row)) throw new FieldError('task', t('Give either a task or a model.'));
  const thresholds = [values.above, values.below].filter((value) => typeof value === 'number');
  if (thresholds.length > 1 || (thresholds.length === 0 && !row))
    throw new FieldError('above', t('Give a threshold, either above or below.'));
  const metric = values.metric ?? row?.metric ?? '';
  if (thresholds.some((threshold) => isImpossibleRate(metric, threshold)))
    throw new FieldError(
      typeof values.above === 'number' ? 'above' : 'below',
      t('A rate is from 0 to 1: write 5% as 0.05.'),
    );
  if (values.window === 0) throw new FieldError('window', t('The window must be at least a minute.'));
  for (const span of ['window', 'notifyEvery'] as const)
    if ((values[span] ?? 0) > LONGEST_MINUTES) throw new FieldError(span, t('That is more than a year.'));
  const changed = await changedValues(context);
  const channels = await client.call(listChannels, {});
  const keepsAttribute = needsAttribute(metric) && attribute !== '';
  const changes = {
    name: values.name,
    ...(changed.task && { task_id: (await findTask(client, changed.task, 'any')).id, model_id: null }),
    ...(changed.model && { model_id: (await findModel(client, changed.model)).id, task_id: null }),
    metric: values.metric,
    rule_name: changed.rule === '' ? null : changed.rule,
    attribute: changed.attribute || (keepsAttribute ? undefined : null),
    filters: changed.filter?.map(readFilter),
    k: changed.k,
    predicted_classes: changed.class,
    ...(typeof values.above === 'number' && { bound: 'upper', threshold: values.above }),
    ...(typeof values.below === 'number' && { bound: 'lower', threshold: values.below }),
    window_minutes: changed.window ?? undefined,
    notify_every_minutes: changed.notifyEvery === null ? 0 : changed.notifyEvery,
    severity: values.severity,
    channel_ids: changed.channel?.map((name) => pick('channel', name, channels, 'See: handrail alert channel list').id),
  };
  const rule = check(
    NewAlertRule,
    { ...row, ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) },
    'The rule',
  );
  if (rule.problem !== undefined) throw new InputError(rule.problem);
  return rule.value;
}

const form = {
  permission: 'alerts:write',
  steps: ['What to watch', 'When to fire', 'Whom to tell'],
  async choices(client: Client, row: AlertRule | undefined) {
    const [tasks, models, channels] = await Promise.all([
      allTasks(client, {}),
      allModels(client),
      client.call(listChannels, {}),
    ]);
    const namesIn = (things: readonly { name: string }[] = []) => things.map(({ name }) => name);
    return ({ task, model }: Texts) => {
      const schema = models.find(({ name }) => name === model)?.schema;
      const rules = tasks.find(({ name }) => name === task)?.rules;
      return {
        task: [...new Set(['', ...namesIn(tasks), task ?? ''])],
        model: ['', ...namesIn(models)],
        metric: model ? MODEL_METRICS : TASK_METRICS,
        rule: [...new Set(['', ...namesIn(rules), row?.rule_name ?? ''])],
        attribute: schema && namesIn(schema.attributes),
        class: schema?.classes ?? [],
        channel: namesIn(channels),
      };
    };
  },
  async preview(context: RuleContext): Promise<Outcome> {
    const body = await ruleIn({ ...context, values: { ...context.values, name: context.values.name || 'preview' } });
    const readings = await context.client.call(previewAlertRule, { body }, context.signal);
    const fired = readings.filter(({ fires }) => fires).reverse();
    return {
      message: t('It would have fired in {{fired}} of the last {{all}} windows or batches', {
        fired: fired.length,
        all: readings.length,
      }),
      warnings: await unmatchedRule(context.client, body),
      data: readings,
      table: fired.map((reading) => ({ period: periodText(reading), value: reading.value })),
    };
  },
} as const;

async function create(context: RuleContext): Promise<Outcome> {
  const data = await context.client.call(createAlertRule, { body: await ruleIn(context) });
  return {
    message: t('Created {{name}}', { name: data.name }),
    data,
    warnings: await warningsOn(context.client, data),
  };
}

const replace = async (client: Client, { id }: AlertRule, body: NewAlertRule): Promise<Outcome> => ({
  data: await client.call(replaceAlertRule, { params: { rule_id: id }, body }),
  message: t('Changed {{name}}', { name: body.name }),
});

const toggle = (verb: string, summary: string, enabled: boolean): Action<AlertRule> => ({
  verb,
  summary,
  example: 'spike',
  permission: 'alerts:write',
  key: 'toggle',
  applies: (rule) => rule.enabled !== enabled,
  run: ({ client, row }) => replace(client, row, { ...row, enabled }),
});

function stateOf(rule: AlertRule): string {
  if (rule.has_active_alert) return 'firing';
  return rule.enabled ? 'enabled' : 'disabled';
}

export const ALERT_RULES: Sheet<AlertRule> = {
  noun: 'alert rule',
  summary: 'List the alert rules',
  empty: 'No alert rules yet',
  columns: [
    column('name', 'Name', 13, { grows: true }),
    column('subject_name', 'Task or model', 13, { grows: true }),
    { name: 'condition', title: 'Condition', width: 25, value: conditionText },
    { name: 'window', title: 'Window', width: 7, givesWay: 1, value: (rule) => spanText(rule.window_minutes) },
    column('severity', 'Severity', 8, { translated: true }),
    {
      name: 'state',
      title: 'State',
      width: 9,
      translated: true,
      value: stateOf,
    },
    { name: 'notify_every', title: 'Notify every', value: (rule) => spanText(rule.notify_every_minutes) },
    { name: 'filters', title: 'Filters', value: (rule) => rule.filters.map(filterText).join('; ') },
    {
      name: 'origin',
      title: 'Type',
      translated: true,
      value: (rule) => (rule.autogenerated ? 'autogenerated' : 'custom'),
    },
    column('updated_by', 'Last modified by'),
    column('updated_at', 'Last modified', undefined, { kind: 'time' }),
  ],
  filterChoices: subjectChoices,
  ...withFilters(SUBJECT_INPUTS, async (client, filters, signal) => {
    await requireOffered(client, listAlertRules, 'alerts');
    const subject = await subjectIn(client, filters);
    return (await client.call(listAlertRules, {}, signal)).filter(
      ({ task_id, model_id }) => !subject || subject === (task_id ?? model_id),
    );
  }),
  actions: [
    withInputs({
      ...form,
      verb: 'create',
      summary: 'Create an alert rule',
      key: 'add',
      needsNoRow: true,
      inputs: {
        ...INPUTS,
        task: { ...INPUTS.task, required: true },
        metric: { ...INPUTS.metric, required: true },
        name: { ...NAME_INPUT, step: 2 },
      },
      example: 'spike --task support-bot --metric fail-rate --above 0.2 --window 1h --notify-every 1h',
      run: create,
    }),
    withInputs({
      ...form,
      verb: 'edit',
      summary: 'Edit the rule',
      key: 'edit',
      inputs: { ...INPUTS, name: { label: 'Name', step: 2 } },
      example: 'spike --above 0.3',
      initial: valuesOf,
      async run(context) {
        const rule = await ruleIn(context);
        const outcome = await replace(context.client, context.row, rule);
        return { ...outcome, warnings: await warningsOn(context.client, rule) };
      },
    }),
    withInputs({
      ...form,
      verb: 'duplicate',
      summary: 'Duplicate the rule',
      inputs: { ...INPUTS, name: { ...NAME_INPUT, step: 2 } },
      example: 'spike big-spike --above 0.5 --severity critical',
      initial: async (client, row) => ({ ...(await valuesOf(client, row)), name: `${row.name} 2` }),
      run: create,
    }),
    toggle('enable', 'Turn the rule on', true),
    toggle('disable', 'Turn the rule off', false),
    removal(
      { verb: 'delete', summary: 'Delete the rule', example: 'spike --yes', permission: 'alerts:write' },
      ({ client, row }) => client.call(deleteAlertRule, { params: { rule_id: row.id } }),
    ),
  ],
};
