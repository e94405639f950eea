import type { RuleDraft } from '../../api/tasks/new-rule.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import { InputError } from '../../errors/input-error.ts';
import { quoted } from '../../text/clean.ts';
import { settingsOf } from '../../workflows/tasks/rules.ts';
import type { Invocation } from '../invocation.ts';
import { option, yesOption } from '../options.ts';
import { type ApplyFlags, applyFlagOptions, applyOptionsFrom } from '../policy/apply-flags.ts';
import type { Verb } from '../verb.ts';
import { COLUMNS, defaultOption, findRule, type OwnerFlags } from './find-rules.ts';
import {
  actionOption,
  alsoAllowOption,
  draftFrom,
  observeOption,
  type RuleFlags,
  ruleOptions,
  warningsIn,
} from './rule-flags.ts';

async function change(
  invocation: Invocation,
  flags: OwnerFlags & ApplyFlags,
  args: readonly string[],
  drafted: (rule: Rule) => RuleDraft,
): Promise<void> {
  const { owner, title, rule } = await findRule(invocation, flags, args);
  if (owner !== null && rule.scope === 'default')
    throw new InputError(`${quoted(rule.name)} is a default rule. Change it for every task with --default.`);
  const { editRule } = await import('../../workflows/tasks/edit-rule.ts');
  const now = await editRule(
    await invocation.client(),
    owner,
    rule,
    drafted(rule),
    applyOptionsFrom(invocation, flags),
  );
  const same = now.id === rule.id && now.observe === rule.observe;
  invocation.changed(`${same ? 'Nothing to change in' : 'Changed'} rule ${quoted(now.name)} of ${title}`);
  await invocation.printer.one(now, COLUMNS);
}

export const edit: Verb<OwnerFlags & ApplyFlags & Partial<RuleFlags> & { alsoAllow?: string[] }> = {
  usage: 'edit [task] [rule]',
  summary: 'Change a rule',
  details:
    'A setting that is given replaces the old one, a list too; the rest stays. The new rule is made before the old one goes, and has a new id.',
  options: [
    defaultOption(),
    option('--name <name>', 'new name'),
    ...ruleOptions().map((each) => each.makeOptionMandatory(false)),
    alsoAllowOption(),
    actionOption(),
    observeOption(),
    option('--no-observe', 'count it toward the verdict'),
    ...applyFlagOptions(),
    yesOption(),
  ],
  prints: true,
  examples: [
    'handrail rule edit support-bot Rivals --keyword Acme --keyword Globex',
    'handrail rule edit --default Tone --threshold 0.7',
  ],
  run: (invocation, flags, args) =>
    change(invocation, flags, args, (rule) => {
      const allowed = settingsOf(rule).find(({ field }) => field.flag === 'allow')?.entries ?? [];
      const allow = flags.alsoAllow && [...allowed, ...flags.alsoAllow];
      const typed = { ...flags, ...(allow && { allow }) };
      for (const warning of warningsIn(typed)) invocation.note(warning);
      return draftFrom(typed, rule);
    }),
};

export const promote: Verb<OwnerFlags> = {
  usage: 'promote [task] [rule]',
  summary: 'Make a rule that observes count toward the verdict',
  options: [defaultOption()],
  prints: true,
  examples: ['handrail rule promote support-bot Rivals'],
  run: (invocation, flags, args) => change(invocation, flags, args, (rule) => draftFrom({ observe: false }, rule)),
};
