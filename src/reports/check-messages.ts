import { t } from '../text/translate.ts';

/** What the built-in checks say in the same words each time. They are logged in English. */
export const FIXED_MESSAGES: readonly string[] = [
  'Keywords found in text.',
  'No keywords found in text.',
  'Regex match in text.',
  'No regex match in text.',
  'Secrets found in text.',
  'Toxicity detected',
  'No toxicity detected!',
  'No hallucination detected!',
  'A hallucination rule needs a context to check against.',
];

/** A result's message in the language of the screen. Any other, such as a judge's reason, stays as it was logged. */
export function checkMessage(message: string): string {
  const entities = /^PII found in data: (.+)$/.exec(message)?.[1];
  if (entities) return t('PII found in data: {{entities}}', { entities });
  const score = /^The prompt reads as an injection \(([\d.]+)\)\.$/.exec(message)?.[1];
  if (score) return t('The prompt reads as an injection ({{score}}).', { score });
  return FIXED_MESSAGES.includes(message) ? t(message) : message;
}
