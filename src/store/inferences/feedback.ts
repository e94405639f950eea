import { sql } from 'kysely';
import { zonelessTime } from '../../api/fields.ts';
import { shortId } from '../../api/ids.ts';
import type { Feedback, FeedbackQuery, NewFeedback } from '../../api/inferences/feedback.ts';
import { quoted } from '../../text/clean.ts';
import type { Db } from '../database.ts';
import { conflict, missing } from '../errors.ts';
import { newId } from '../ids.ts';
import { type Page, pageOf } from '../paging.ts';
import { type ScopedStore, scanning } from '../store.ts';
import { isVisible } from './hidden.ts';
import { locate } from './read.ts';
import { feedbackRow, PROMPT_STAGE, RESPONSE_STAGE, toFeedback } from './rows.ts';

/** The rule that feedback names, among those that ran on its target. Of namesakes it is one that did not pass. */
async function ruleNamed(db: Db, position: bigint, { target }: NewFeedback, rule: string) {
  if (target === 'context') throw conflict('Feedback on a rule is about the prompt or the response, not the context.');
  const ran = await db
    .selectFrom('rule_results')
    .select(['rule_id', 'rule_name', 'result'])
    .where('position', '=', position)
    .where('stage', '=', target === 'prompt_results' ? PROMPT_STAGE : RESPONSE_STAGE)
    .execute();
  const named = ran.filter(({ rule_id, rule_name }) => rule_id === rule || rule_name === rule);
  const found = named.find(({ result }) => result !== 'Pass') ?? named[0];
  if (found) return { rule_id: found.rule_id, rule_name: found.rule_name };
  throw conflict(`No rule ${quoted(rule)} ran on this inference's ${target.replace('_results', '')}.`);
}

/** A `rater` is someone who may not read the log. Of chat turns they can rate only their own, in their own name. */
export function addFeedback(
  { write, project }: ScopedStore,
  inferenceId: string,
  given: NewFeedback,
  rater?: { owner: string; id: string },
): Promise<Feedback> {
  return write(async ({ db, nextChange }) => {
    const { position, chatOwner } = (await locate(db, project, inferenceId)) ?? {};
    if (position === undefined || (rater && chatOwner && chatOwner !== rater.owner))
      throw missing('Inference', inferenceId);
    const now = Date.now();
    const feedback = {
      id: newId(),
      inference_id: inferenceId,
      target: given.target,
      score: given.score,
      reason: given.reason ?? '',
      user_id: (rater && chatOwner ? rater.id : given.user_id) ?? null,
      created_at: zonelessTime(now),
      updated_at: zonelessTime(now),
      ...(given.rule && (await ruleNamed(db, position, given, given.rule))),
    };
    await db.insertInto('feedback').values(feedbackRow(feedback, { project, position })).execute();
    await db.updateTable('inferences').set({ change: nextChange() }).where('position', '=', position).execute();
    return feedback;
  });
}

export async function findFeedback(store: ScopedStore, filter: FeedbackQuery): Promise<Page<Feedback>> {
  let query = scanning(store)
    .db.selectFrom('feedback')
    .innerJoin('inferences', 'inferences.position', 'feedback.position')
    .selectAll('feedback')
    .select('inferences.id as inference_id')
    .where('feedback.project', '=', store.project)
    .where(isVisible(store.project, sql`feedback.position`));
  const lists = {
    'feedback.id': filter.feedback_id,
    'feedback.target': filter.target,
    'feedback.score': filter.score,
    'inferences.id': filter.inference_id,
    'inferences.short_id': filter.inference_id?.map(shortId),
    'inferences.conversation_id': filter.conversation_id,
    'inferences.task_id': filter.task_id,
  };
  for (const [column, values] of Object.entries(lists))
    if (values?.length) query = query.where(sql.ref(column), 'in', values);
  const users = { 'feedback.user_id': filter.feedback_user_id, 'inferences.user_id': filter.inference_user_id };
  for (const [column, user] of Object.entries(users)) {
    // The whole value, in any case.
    if (user)
      query = query
        .where(store.contains(column, user))
        .where(sql`length(${sql.ref(column)})`, '=', sql`length(${user})`);
  }
  if (filter.start_time !== undefined) query = query.where('feedback.created_at', '>=', filter.start_time);
  if (filter.end_time !== undefined) query = query.where('feedback.created_at', '<', filter.end_time);
  const { count, rows } = await pageOf(query, 'feedback', filter);
  return { count, rows: rows.map((row) => toFeedback(row, row.inference_id)) };
}
