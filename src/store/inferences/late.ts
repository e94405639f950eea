import type { Feedback } from '../../api/inferences/feedback.ts';
import type { Inference } from '../../api/inferences/inferences.ts';
import { atomically, type ScopedStore } from '../store.ts';
import { locate } from './read.ts';
import { recordResponse } from './record.ts';
import { feedbackRow } from './rows.ts';

// What another server has added to an inference since it was copied here. Each says whether it stored anything.

export function addLateResponse(outer: ScopedStore, inference: Inference): Promise<boolean> {
  const { id, inference_response: response } = inference;
  return atomically(outer, async (store) => {
    const here = await locate(store.db, store.project, id);
    if (!response || !here || here.answered || here.chatOwner !== null) return false;
    await recordResponse(store, here.taskId, { response: { ...response, inference_id: id }, notes: inference });
    return true;
  });
}

export function addLateFeedback({ write, project }: ScopedStore, feedback: Feedback): Promise<boolean> {
  return write(async ({ db, nextChange }) => {
    const { position } = (await locate(db, project, feedback.inference_id)) ?? {};
    if (position === undefined) return false;
    const added = await db
      .insertInto('feedback')
      .values(feedbackRow(feedback, { project, position }))
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .executeTakeFirst();
    if (added)
      await db.updateTable('inferences').set({ change: nextChange() }).where('position', '=', position).execute();
    return added !== undefined;
  });
}
