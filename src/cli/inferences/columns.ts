import {
  failedRuleNames,
  failuresText,
  type Inference,
  resultsOf,
  shownResult,
} from '../../api/inferences/inferences.ts';
import type { Column } from '../output/columns.ts';

export const INFERENCE_COLUMNS: Column<Inference>[] = [
  { name: 'id', kind: 'id', value: (row) => row.id },
  { name: 'created_at', kind: 'time', value: (row) => row.created_at },
  { name: 'task_id', dataOnly: true, value: (row) => row.task_id },
  { name: 'task_name', value: (row) => row.task_name },
  { name: 'user_id', dataOnly: true, value: (row) => row.user_id },
  { name: 'conversation_id', dataOnly: true, value: (row) => row.conversation_id },
  { name: 'result', kind: 'verdict', value: shownResult },
  { name: 'failed_rules', value: (row) => failedRuleNames(resultsOf(row)).join(', '), shown: failuresText },
  { name: 'prompt', value: (row) => row.inference_prompt.message },
  { name: 'response', dataOnly: true, value: (row) => row.inference_response?.message },
];
