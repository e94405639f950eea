import type { AlertRule, NewAlertRule } from '../../api/alerts/alerts.ts';
import type { TaskSettings } from '../../api/tasks/guarding.ts';
import type { WrittenAlert, WrittenRule } from './schema.ts';

/** One line of a plan, as `--json` prints it. A rule with no task is a default rule. */
export interface Change {
  readonly action: 'create' | 'update' | 'replace' | 'delete' | 'enable' | 'disable' | 'observe' | 'enforce';
  readonly kind: 'task' | 'rule' | 'default_rule' | 'alert_rule';
  readonly task: string | null;
  readonly name: string;
  /** Of a task that is to be deleted, where it is not a plain one. */
  readonly task_kind?: string | undefined;
  /** A rule, or those settings of a task that change. */
  readonly before?: WrittenRule | WrittenAlert | Partial<TaskSettings> | undefined;
  readonly after?: WrittenRule | WrittenAlert | Partial<TaskSettings> | undefined;
}

export type Leftover = Pick<Change, 'task' | 'name'> & { readonly kind: Change['kind'] | 'setting' };

/** Without `old` the rule is made, and without `wanted` it is removed. */
export interface AlertStep {
  /** Its task's place in the plan. */
  readonly taskAt: number;
  readonly old?: AlertRule | undefined;
  readonly wanted?: NewAlertRule;
  readonly change: Change;
}

export interface AlertPlan {
  readonly steps: AlertStep[];
  readonly leftovers: Leftover[];
}
