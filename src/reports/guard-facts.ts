import { type Inference, modelOf } from '../api/inferences/inferences.ts';
import { t } from '../text/translate.ts';

/** Its value is foreign text. */
interface GuardFact {
  readonly label: string;
  readonly value: string;
}

function tokensText({ usage }: Inference): string | undefined {
  if (!usage) return undefined;
  return t('{{sent}} in, {{received}} out', {
    sent: usage.prompt_tokens ?? '?',
    received: usage.completion_tokens ?? '?',
  });
}

/** What is known of the call to the model, beyond its texts and their results. */
export function guardFacts(row: Inference): GuardFact[] {
  const { inference_prompt: prompt, inference_response: response } = row;
  const facts = [
    ...(response?.tool_calls ?? []).map((call) => ({
      label: t('Tool call'),
      value: `${call.name}(${call.arguments})`,
    })),
    { label: t('Fault'), value: row.fault },
    { label: t('Action'), value: row.action && t(row.action) },
    { label: t('Unchecked'), value: [...(prompt.unchecked ?? []), ...(response?.unchecked ?? [])].join(', ') },
    { label: t('Text logged'), value: prompt.logged ?? response?.logged },
    { label: t('Model'), value: modelOf(row) },
    { label: t('Model tokens'), value: tokensText(row) },
    { label: t('Upstream'), value: typeof row.upstream_ms === 'number' ? `${Math.round(row.upstream_ms)} ms` : '' },
    { label: t('Metadata'), value: row.metadata && JSON.stringify(row.metadata) },
  ];
  return facts.flatMap(({ label, value }) => (value ? [{ label, value }] : []));
}
