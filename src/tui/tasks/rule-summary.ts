import type { Rule } from '../../api/tasks/rule.ts';
import { stagesOf } from '../../api/tasks/stages.ts';
import { theme } from '../../drawing/theme.ts';
import { settingPhrases } from '../../reports/rule-settings.ts';
import { t } from '../../text/translate.ts';

export const stageNames = (rule: Rule): string =>
  stagesOf(rule)
    .map((stage) => (stage === 'prompt' ? t('Prompt') : t('Response')))
    .join(', ');

/** What a rule's line says after its name and type, the most telling first. */
export function ruleSummary(rule: Rule): string {
  const traits = [rule.scope === 'default' && t('Default'), rule.action === 'mask' && t('Masks'), stageNames(rule)];
  return [...traits, ...settingPhrases(rule)].filter(Boolean).join(` ${theme.glyphs.dot} `);
}
