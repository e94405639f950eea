import { InputError } from '../../errors/input-error.ts';
import { type FileRecord, joinedPassages, readRecords, unreadColumns } from '../../formats/records.ts';
import type { Reading } from '../../formats/source.ts';
import { turnsIn } from './chat-messages.ts';
import { type Exchange, exchangeProblem } from './validate.ts';

/** The columns that each field may come from, best first. The later ones are what other tools call them. */
export const EXCHANGE_COLUMNS = {
  prompt: ['prompt', 'text', 'question', 'user_input', 'query', 'instruction', 'input'],
  response: ['response', 'answer', 'completion', 'actual_output', 'output'],
  context: ['context', 'contexts', 'retrieved_contexts', 'retrieval_context'],
  conversation_id: ['conversation_id', 'conversation'],
  user_id: ['user_id', 'user'],
  model_name: ['model_name'],
} satisfies Record<keyof Exchange, string[]>;

interface ExchangeFile {
  readonly rows: { line: number; exchange: Exchange }[];
  /** The columns, and the roles of chat messages, that no check will see. */
  readonly unread: string[];
}

/** Every row of a file of prompts. One bad row refuses the file, before anything is sent. */
export async function readExchanges(path: string, reading: Reading): Promise<ExchangeFile> {
  const file = await readRecords(path, reading, { keyColumns: [...EXCHANGE_COLUMNS.prompt, 'messages'] });
  const readColumns = new Set<string>();
  const unreadRoles = new Set<string>();

  function fieldsOf({ values }: FileRecord): Partial<Exchange> {
    const fields: Partial<Record<keyof Exchange, string>> = {};
    for (const [field, columns] of Object.entries(EXCHANGE_COLUMNS) as [keyof Exchange, string[]][]) {
      const column = columns.find((name) => (values.get(name) ?? null) !== null);
      if (column === undefined) continue;
      const value = field === 'context' ? joinedPassages(values.get(column)) : values.get(column);
      if (typeof value === 'object') throw new InputError(`${column} must be text.`);
      fields[field] = String(value);
      readColumns.add(column);
    }
    return fields;
  }

  function exchangesOf(record: FileRecord): Exchange[] {
    const fields = fieldsOf(record);
    const messages = record.values.get('messages');
    if (fields.prompt !== undefined || !messages) return [checked(fields)];
    readColumns.add('messages');
    const { turns, otherRoles } = turnsIn(messages);
    for (const role of otherRoles) unreadRoles.add(`messages (${role})`);
    // A response in a column of its own answers the last prompt.
    const { response, ...shared } = fields;
    return turns.map((turn, at) => checked({ ...(at === turns.length - 1 ? fields : shared), ...turn }));
  }

  const rows = file.records.flatMap((record) => {
    try {
      return exchangesOf(record).map((exchange) => ({ line: record.line, exchange }));
    } catch (error) {
      throw error instanceof InputError ? file.errorAt(record.line, error.message) : error;
    }
  });
  return { rows, unread: [...unreadColumns(file, readColumns), ...unreadRoles] };
}

function checked(fields: Partial<Exchange>): Exchange {
  const { prompt } = fields;
  if (!prompt?.trim())
    throw new InputError(`no prompt. Give each row one of: ${EXCHANGE_COLUMNS.prompt.join(', ')}, messages.`);
  const problem = exchangeProblem({ ...fields, prompt });
  if (problem) throw new InputError(problem);
  return { ...fields, prompt };
}
