import { isDeepStrictEqual } from 'node:util';
import {
  type AlertRule,
  createAlertRule,
  deleteAlertRule,
  isImpossibleRate,
  listAlertRules,
  NewAlertRule,
  replaceAlertRule,
} from '../../api/alerts/alerts.ts';
import { type Channel, listChannels } from '../../api/alerts/channels.ts';
import { check } from '../../api/problems.ts';
import { offers } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { messageOf } from '../../errors/input-error.ts';
import { didYouMean } from '../../formats/yaml.ts';
import { quoted } from '../../text/clean.ts';
import { readSpan, spanText } from '../../time/span.ts';
import { lacks } from '../tasks/arthur-refusal.ts';
import { defaultsAfter, ownRules, type Plan, type TaskPlan } from './plan.ts';
import { type Policy, policyError, type WantedAlert } from './policy.ts';
import type { WrittenAlert } from './schema.ts';
import type { AlertPlan } from './steps.ts';

// The alert rules of a policy's tasks. They are planned with the guardrail rules, and applied after them.

interface AlertState {
  readonly rules: readonly AlertRule[];
  readonly channels: readonly Channel[];
}

export async function readAlerts(client: Client): Promise<AlertState> {
  const [rules, channels] = await Promise.all([client.call(listAlertRules, {}), client.call(listChannels, {})]);
  return { rules, channels };
}

/** An alert rule as a policy file has it. */
export function writtenAlert(rule: NewAlertRule, channels: readonly Channel[]): WrittenAlert {
  const told = channels.filter(({ id }) => rule.channel_ids.includes(id)).map(({ name }) => name);
  return {
    name: rule.name,
    metric: rule.metric,
    ...(rule.rule_name && { rule: rule.rule_name }),
    ...(rule.bound === 'upper' ? { above: rule.threshold } : { below: rule.threshold }),
    window: spanText(rule.window_minutes),
    severity: rule.severity,
    ...(rule.notify_every_minutes > 0 && { notify_every: spanText(rule.notify_every_minutes) }),
    ...(told.length > 0 && { channels: told.sort() }),
    ...(!rule.enabled && { enabled: false }),
  };
}

function channelId(name: string, at: string, channels: readonly Channel[]): string {
  const [found, ...others] = channels.filter((channel) => channel.name === name);
  if (others.length > 0) throw policyError(at, `several channels are named ${quoted(name)}. Rename one.`);
  if (found) return found.id;
  const hint = didYouMean(
    name,
    channels.map((channel) => channel.name),
  );
  throw policyError(
    at,
    `the server has no channel ${quoted(name)}.${hint || ' Add it with: handrail alert channel add'}`,
  );
}

function minutesIn(span: string | undefined, at: string): number | undefined {
  try {
    return span === undefined ? undefined : readSpan(span);
  } catch (error) {
    throw policyError(at, messageOf(error));
  }
}

function ruleOf(alert: WantedAlert, ruleNames: readonly string[], channels: readonly Channel[]): NewAlertRule {
  const { at, name, metric, rule, above, below, severity, enabled } = alert;
  const threshold = above ?? below;
  if (threshold === undefined || (above !== undefined && below !== undefined))
    throw policyError(at, 'an alert needs either above or below.');
  if (isImpossibleRate(metric, threshold)) throw policyError(at, 'a rate is from 0 to 1: write 5% as 0.05.');
  if (rule !== undefined && metric === 'negative-feedback')
    throw policyError(at, `${metric} cannot be narrowed to a rule.`);
  if (rule !== undefined && !ruleNames.includes(rule))
    throw policyError(at, `this task will have no rule ${quoted(rule)}.${didYouMean(rule, ruleNames)}`);
  const draft = {
    name,
    metric,
    threshold,
    severity,
    enabled,
    bound: above === undefined ? 'lower' : 'upper',
    rule_name: rule,
    window_minutes: minutesIn(alert.window, at),
    notify_every_minutes: minutesIn(alert.notify_every, at),
    channel_ids: [...new Set(alert.channels)].map((channel) => channelId(channel, at, channels)),
  };
  const checked = check(NewAlertRule, draft, 'The alert');
  if (checked.problem !== undefined) throw policyError(at, checked.problem);
  return checked.value;
}

function ruleNamesAfter(plan: Plan, { task, add, remove }: TaskPlan): string[] {
  const staying = ownRules(task).filter(({ id }) => !remove.some(({ rule }) => rule.id === id));
  return [...defaultsAfter(plan), ...staying, ...add.map(({ rule }) => rule)].map(({ name }) => name);
}

/** The server is asked only if the policy has alerts. */
export async function planAlerts(client: Client, policy: Policy, plan: Plan, prune = false): Promise<AlertPlan> {
  const planned: AlertPlan = { steps: [], leftovers: [] };
  const first = policy.tasks.find(({ alerts }) => alerts);
  if (!first) return planned;
  if (!(await offers(client, listAlertRules))) throw policyError(first.at, lacks('alerts'));
  const { rules, channels } = await readAlerts(client);

  for (const [taskAt, { at, alerts, prune: ownsRules }] of policy.tasks.entries()) {
    const taskPlan = plan.tasks[taskAt];
    if (!alerts || !taskPlan) continue;
    const about = (name: string) => ({ kind: 'alert_rule', task: taskPlan.name, name }) as const;
    const spare = new Set(rules.filter(({ task_id }) => task_id && task_id === taskPlan.task?.id));
    function addStep(name: string, place: string, old: AlertRule | undefined, wanted?: NewAlertRule): void {
      const [before, after] = [old, wanted].map((rule) => rule && writtenAlert(rule, channels));
      if (isDeepStrictEqual(before, after)) return;
      if (old?.has_active_alert)
        throw policyError(
          place,
          `the alert rule ${quoted(name)} cannot change while it fires. Resolve its alert first.`,
        );
      const action = old && wanted ? 'update' : old ? 'delete' : 'create';
      planned.steps.push({ taskAt, old, wanted, change: { action, ...about(name), before, after } });
    }
    const named = new Set<string>();
    for (const alert of alerts) {
      const wanted = ruleOf(alert, ruleNamesAfter(plan, taskPlan), channels);
      if (named.has(wanted.name)) throw policyError(alert.at, `two alerts here are named ${quoted(wanted.name)}.`);
      named.add(wanted.name);
      const old = [...spare].find(({ name }) => name === wanted.name);
      if (old) spare.delete(old);
      addStep(wanted.name, alert.at, old, wanted);
    }
    for (const old of spare) {
      if (prune || ownsRules) addStep(old.name, at, old);
      else planned.leftovers.push(about(old.name));
    }
  }
  return planned;
}

/** `taskIds` are those of the plan's tasks, in its order. */
export async function applyAlerts(client: Client, { steps }: AlertPlan, taskIds: readonly string[]): Promise<void> {
  for (const { taskAt, old, wanted } of steps) {
    const body = wanted && { ...wanted, task_id: taskIds[taskAt] };
    if (old && body) await client.call(replaceAlertRule, { params: { rule_id: old.id }, body });
    else if (old) await client.call(deleteAlertRule, { params: { rule_id: old.id } });
    else if (body) await client.call(createAlertRule, { body });
  }
}
