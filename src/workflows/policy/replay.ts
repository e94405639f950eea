import type { Inference } from '../../api/inferences/inferences.ts';
import { STAGES } from '../../api/tasks/stages.ts';
import type { Client } from '../../client/client.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import { exchangeOf, textFor } from '../inferences/recheck.ts';
import { checkMany, type Subject } from '../tasks/check-many.ts';
import type { AnyRule } from './written.ts';

/** In place of a result, for a rule about responses on an inference that has none. */
export const NO_RESPONSE = 'No response';

/** One rule's results for each of some inferences, a result for each stage. A text that the log lacks is Unavailable. */
export async function replay(
  client: Client,
  rule: AnyRule,
  rows: readonly Inference[],
  signal?: AbortSignal,
): Promise<Map<Inference, string[]>> {
  const results = new Map(rows.map((row): [Inference, string[]] => [row, []]));
  const subjects: (Subject & { row: Inference })[] = [];
  for (const row of rows) {
    const exchange = exchangeOf(row);
    const stages = STAGES.filter((stage) => rule[`apply_to_${stage}`] && exchange[stage] !== undefined);
    const { readsContext } = describeRuleType(rule.type);
    // The logged text of such a reply has its arguments too, which a rule about claims was never given.
    const isMixed = readsContext && Boolean(row.inference_response?.tool_calls);
    if (stages.length === 0)
      results.get(row)?.push(rule.apply_to_prompt || row.inference_response ? 'Unavailable' : NO_RESPONSE);
    for (const stage of stages) {
      const text = textFor(rule, stage, exchange);
      if (!text || isMixed) results.get(row)?.push('Unavailable');
      else subjects.push({ row, stage, text, context: readsContext ? exchange.context : undefined });
    }
  }

  const statuses = await checkMany(client, rule, subjects, { signal });
  for (const [at, { row }] of subjects.entries()) results.get(row)?.push(statuses[at] ?? 'Unavailable');
  return results;
}
