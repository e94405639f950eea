import * as z from 'zod';
import { name, uuid } from '../fields.ts';
import { LIMITS } from '../limits.ts';
import { OWN_PREFIX, operation } from '../operation.ts';
import { NewRule } from './new-rule.ts';
import { GuardSettings } from './tasks.ts';

const listOf = <S extends z.ZodType>(item: S) => z.array(item).max(LIMITS.pageSize).default([]);

const RuleChanges = z.object({
  add: listOf(
    z.object({
      rule: NewRule,
      enabled: z.boolean().default(true),
      /** The rule that it is an edit of. For a default rule, the tasks that have that one off get the new one off too. */
      succeeds: uuid.optional(),
    }),
  ),
  set: listOf(z.object({ id: uuid, enabled: z.boolean().optional(), observe: z.boolean().optional() })),
  remove: listOf(uuid),
});
export type RuleChanges = z.output<typeof RuleChanges>;

export const changeTaskRules = operation({
  id: 'changeTaskRules',
  summary: "Change a task's rules all at once or not at all. With a name in place of an id, the task is made too.",
  method: 'POST',
  path: `${OWN_PREFIX}/rule_changes/task`,
  access: 'tasks:write',
  effect: 'write',
  body: RuleChanges.extend({
    settings: GuardSettings.optional(),
    task: z.union([z.object({ id: uuid }), z.object({ name: name.regex(/\S/) })]),
  }),
  response: z.object({ task_id: z.string() }),
});

export const changeDefaultRules = operation({
  id: 'changeDefaultRules',
  summary: 'Change the default rules all at once or not at all',
  method: 'POST',
  path: `${OWN_PREFIX}/rule_changes/defaults`,
  access: 'default-rules:write',
  effect: 'write',
  status: 204,
  body: RuleChanges,
});
