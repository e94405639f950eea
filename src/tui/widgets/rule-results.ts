import type { RuleResult } from '../../api/inferences/rule-result.ts';
import { verdictOf } from '../../api/inferences/verdict.ts';
import { enoughFor } from '../../drawing/cells.ts';
import { theme, withVerdict } from '../../drawing/theme.ts';
import { checkMessage } from '../../reports/check-messages.ts';
import { cleanBlock, cleanField, cleanLine } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { paragraph } from './lines.tsx';

const INDENT = '  ';

/** Pass, Masked, Fail or Skipped with its symbol; anything else is Unavailable. */
export function badge(status: string): string {
  if (status === 'Masked') return withVerdict(status, t('Masked'));
  return withVerdict(verdictOf(status), t(verdictOf(status)));
}

function titleOf({ name, details }: RuleResult): string {
  if (details?.claims?.length) return t('Hallucination - {{name}}', { name });
  return details?.pii_entities?.length ? t('PII - {{name}}', { name }) : name;
}

/** What a rule found: claims, PII entities, regex matches or keywords. */
export function findingLines({ details }: RuleResult, width: number): string[] {
  const found = (text: string) => paragraph(cleanField(enoughFor(text, width)), width, theme.bad);
  const labelled = (label: string, value: string) =>
    paragraph(`${label}: ${cleanField(enoughFor(value, width))}`, width);
  const entities = details?.pii_entities ?? [];
  return [
    ...(details?.claims ?? []).flatMap(({ claim, valid, reason }) => [
      ...paragraph(cleanLine(claim), width - 2).map((line, at) =>
        at === 0 ? withVerdict(valid ? 'Pass' : 'Fail', line) : INDENT + (valid ? theme.good : theme.bad)(line),
      ),
      ...paragraph(cleanLine(checkMessage(reason)), width - 2, (line) => INDENT + theme.muted(line)),
    ]),
    ...[...new Set(entities.map(({ span }) => span))].flatMap((span) => [
      ...found(span),
      ...new Set(
        entities
          .filter((entity) => entity.span === span)
          .map(
            ({ entity, confidence }) =>
              `${INDENT}${t('Entity:')} ${cleanField(entity).padEnd(18)} ${t('Confidence:')} ${confidence ?? t('N/A')}`,
          ),
      ),
    ]),
    ...(details?.regex_matches ?? []).flatMap(({ matching_text, pattern }) => [
      ...labelled(t('Matching Text'), matching_text),
      ...labelled(t('Matched Pattern'), pattern ?? t('N/A')).map((line) => theme.muted(line)),
    ]),
    ...(details?.keyword_matches ?? []).flatMap(({ keyword }) => labelled(t('Keyword'), keyword)),
    ...(details?.secrets ?? []).flatMap(({ kind, prefix }) => labelled(cleanField(kind), `${prefix}…`)),
    ...(typeof details?.toxicity_score === 'number'
      ? labelled(t('Score'), `${details.toxicity_score.toFixed(2)} ${details.toxicity_violation_type ?? ''}`)
      : []),
    ...(details?.truncated ? [theme.muted(t('The text has more matches than are listed.'))] : []),
  ];
}

/** One rule's result in full. */
export function resultLines(result: RuleResult, width: number): string[] {
  const facts = [
    t(cleanField(result.result)),
    result.observed && t('observed'),
    `${result.latency_ms} ms`,
    result.engine && cleanField(result.engine),
  ].filter(Boolean);
  const message = result.details?.message;
  const body = [
    ...(message ? paragraph(cleanBlock(checkMessage(message)), width - 2) : []),
    ...findingLines(result, width - 2),
  ];
  return [
    `${withVerdict(verdictOf(result.result), theme.strong(cleanField(titleOf(result))))}  ${theme.muted(facts.join(` ${theme.glyphs.dot} `))}`,
    ...body.map((line) => INDENT + line),
  ];
}

export const passedLast = (results: readonly RuleResult[]): RuleResult[] =>
  results.toSorted((a, b) => Number(a.result === 'Pass') - Number(b.result === 'Pass'));

/** Every result of a stage, those that passed last. */
export function testLines(results: readonly RuleResult[], width: number): string[] {
  return results.length > 0
    ? passedLast(results).flatMap((result) => [...resultLines(result, width), ''])
    : [t('No rules configured')];
}
