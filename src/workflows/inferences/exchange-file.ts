import { type FileRecord, lineError } from '../../formats/record.ts';
import { parseRecords } from '../../formats/records.ts';
import { type Exchange, exchangeProblem } from './validate.ts';

/** The columns that each field may come from, best first. */
const COLUMNS = {
  prompt: ['prompt', 'text', 'question'],
  response: ['response', 'answer'],
  context: ['context'],
  conversation_id: ['conversation_id', 'conversation'],
  user_id: ['user_id', 'user'],
  model_name: ['model_name'],
} satisfies Record<keyof Exchange, string[]>;

function exchangeOf({ line, values }: FileRecord, source: string): Exchange {
  const fields: Partial<Record<keyof Exchange, string>> = {};
  for (const [field, columns] of Object.entries(COLUMNS) as [keyof Exchange, string[]][]) {
    const column = columns.find((name) => (values.get(name) ?? undefined) !== undefined);
    const value = column && values.get(column);
    if (typeof value === 'object') throw lineError(source, line, `${column} must be text.`);
    if (value !== undefined) fields[field] = String(value);
  }
  const { prompt } = fields;
  if (!prompt?.trim()) throw lineError(source, line, `no prompt. Give each row one of: ${COLUMNS.prompt.join(', ')}.`);
  const problem = exchangeProblem({ ...fields, prompt });
  if (problem) throw lineError(source, line, problem);
  return { ...fields, prompt };
}

/** Every row of a file of prompts. One bad row refuses the file, before anything is sent. */
export async function parseExchanges(text: string, source: string): Promise<{ line: number; exchange: Exchange }[]> {
  const records = await parseRecords(text, source, COLUMNS.prompt);
  return records.map((record) => ({ line: record.line, exchange: exchangeOf(record, source) }));
}
