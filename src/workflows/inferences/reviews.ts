import { getBreakdown } from '../../api/inferences/breakdown.ts';
import type { FeedbackTarget } from '../../api/inferences/feedback.ts';
import type { Inference, InferenceFilter } from '../../api/inferences/inferences.ts';
import { labelOf, type ReviewedResult, reviewedResults, targetOf } from '../../api/inferences/reviews.ts';
import { offers } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { InputError } from '../../errors/input-error.ts';
import { quoted } from '../../text/clean.ts';
import type { AnyRule } from '../policy/written.ts';
import { lacks } from '../tasks/arthur-refusal.ts';
import type { LabelledRow } from '../tasks/score-rule.ts';
import { eachInference } from './log.ts';
import { exchangeOf, textFor } from './recheck.ts';

/** Other servers would drop the rule from feedback without a word. It came with this route. */
export const REVIEWS_CAME_WITH = getBreakdown;

export async function requireReviews(client: Client): Promise<void> {
  if (!(await offers(client, REVIEWS_CAME_WITH))) throw new InputError(lacks('feedback on rules'));
}

/** What feedback is about unless it says: the stage where its rule failed or ran, or else the last stage that there is. */
export function usualTarget(row: Inference, rule?: string): FeedbackTarget {
  if (rule === undefined) return targetOf(row.inference_response ? 'response' : 'prompt');
  const all = reviewedResults(row);
  const named = all.filter(({ result }) => result.name === rule || result.id === rule);
  const meant = named.find(({ result }) => result.result === 'Fail') ?? named[0];
  if (meant) return targetOf(meant.stage);
  const ran = [...new Set(all.map(({ result }) => quoted(result.name)))].join(', ');
  throw new InputError(`No rule ${quoted(rule)} ran on this inference. These did: ${ran || 'none'}.`);
}

export interface Unreviewed extends ReviewedResult {
  readonly row: Inference;
}

/** The failures that nobody has reviewed, newest first. Those of rules that only observe are among them. */
export async function* eachUnreviewed(
  client: Client,
  filter: InferenceFilter,
  signal?: AbortSignal,
): AsyncGenerator<Unreviewed> {
  const { rule_name, rule_types } = filter;
  for await (const row of eachInference(
    client,
    { ...filter, rule_statuses: ['Fail'] },
    { sort: 'desc', wanted: 100, signal },
  )) {
    for (const each of reviewedResults(row)) {
      const { name, rule_type, result } = each.result;
      const isChosen =
        (!rule_name || name === rule_name) && (!rule_types?.length || rule_types.some((type) => type === rule_type));
      if (isChosen && result === 'Fail' && !each.review) yield { ...each, row };
    }
  }
}

interface ReviewLabel extends LabelledRow {
  readonly inference_id: string;
}

interface Labels {
  readonly rows: ReviewLabel[];
  /** Reviews that cannot be used, since the log does not hold their text as it was checked. */
  readonly withoutText: number;
}

/** The reviews of a rule's results as labelled texts. They go by its name, so those of its earlier versions count. */
export async function labelsOf(
  client: Client,
  rule: AnyRule,
  filter: InferenceFilter,
  signal?: AbortSignal,
): Promise<Labels> {
  const reviewed = new Map<string, Inference>();
  for (const feedback of ['up', 'down'] as const) {
    for await (const row of eachInference(
      client,
      { ...filter, rule_name: rule.name, feedback },
      { sort: 'desc', signal },
    ))
      reviewed.set(row.id, row);
  }
  const rows: ReviewLabel[] = [];
  let withoutText = 0;
  for (const row of reviewed.values()) {
    const exchange = exchangeOf(row);
    for (const each of reviewedResults(row).filter(({ result }) => result.name === rule.name)) {
      const expected = labelOf(each);
      const text = textFor(rule, each.stage, exchange);
      if (expected && text)
        rows.push({ inference_id: row.id, stage: each.stage, text, context: exchange.context || undefined, expected });
      else if (expected) withoutText++;
    }
  }
  return { rows, withoutText };
}
