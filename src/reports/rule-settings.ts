import type { RuleVersion } from '../api/tasks/revisions.ts';
import type { Rule } from '../api/tasks/rule.ts';
import { isDefault } from '../rule-types/field.ts';
import { describeRuleType } from '../rule-types/registry.ts';
import { cleanField } from '../text/clean.ts';
import { t } from '../text/translate.ts';
import { formatTime } from '../time/time-format.ts';
import { settingsOf } from '../workflows/tasks/rules.ts';

const ENTRIES_SHOWN = 30;

/** The settings that tell a rule from others of its type, each as "Label: values". */
export function settingPhrases(rule: Rule): string[] {
  const config: Readonly<Record<string, unknown>> = rule.config ?? {};
  return settingsOf(rule)
    .filter(({ field }) => !isDefault(field, config[field.key]))
    .map(({ field, entries }) => {
      const named = (entry: string) => ('options' in field ? t(field.options[entry] ?? entry) : entry);
      const values = entries.slice(0, ENTRIES_SHOWN).map(named).join(', ');
      const more = entries.length > ENTRIES_SHOWN ? ` +${entries.length - ENTRIES_SHOWN}` : '';
      return cleanField(`${t(field.label)}: ${values}${more}`);
    });
}

/** A rule as it was when it gave a logged result, and whether it still is. */
export function versionText(version: RuleVersion): string {
  const settings = [t(describeRuleType(version.type).label), ...settingPhrases(version)].join('; ');
  if (version.retired_at === null) return settings;
  return `${settings} (${t('changed or deleted on {{time}}', { time: formatTime(version.retired_at, 'grid') })})`;
}
