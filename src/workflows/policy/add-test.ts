import { isMap, isSeq, parseDocument, stringify } from 'yaml';
import type { Inference } from '../../api/inferences/inferences.ts';
import { InputError } from '../../errors/input-error.ts';
import { withoutControls } from '../../formats/json-text.ts';
import { type Reading, readText } from '../../formats/source.ts';
import { writeWhole } from '../../formats/write-file.ts';
import { quoted } from '../../text/clean.ts';
import { exchangeOf } from '../inferences/recheck.ts';
import { parsePart, requireRulesOf } from './policy.ts';
import type { WrittenTest } from './schema.ts';

/** The file's text with a test added to one task. Only that spot changes, so comments, quotes and layout stay. */
export function withTest(text: string, taskIndex: number, test: WrittenTest): string {
  const task = parseDocument(text, { schema: 'failsafe' }).getIn(['tasks', taskIndex], true);
  if (!isMap(task) || !task.range)
    throw new InputError('The task is written as an alias, so the test must be added by hand.');
  const tests = task.get('tests', true);
  const insert = (at: number, added: string) =>
    text.slice(0, at) + added.replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n') + text.slice(at);
  const indentAt = (offset: number) => ' '.repeat(offset - text.lastIndexOf('\n', offset - 1) - 1);
  const lastEnd = ({ range, items }: { range?: readonly number[] | null; items: unknown[] }) => {
    const last = items.at(-1) as { range?: number[]; value?: { range?: number[] } } | undefined;
    return (last?.range ?? last?.value?.range)?.[1] ?? (range?.[0] ?? 0) + 1;
  };
  /** The end of the line on which a block's content ends, after any comment there. */
  const lineEnd = (end: number) => {
    const content = text.slice(0, end).trimEnd().length;
    return content + text.slice(content).search(/\r?\n|$/);
  };
  const json = withoutControls(JSON.stringify(test));
  const entry = withoutControls(
    stringify(test, {
      collectionStyle: 'flow',
      lineWidth: 0,
      defaultStringType: 'QUOTE_DOUBLE',
      defaultKeyType: 'PLAIN',
      doubleQuotedAsJSON: true,
    }).trim(),
  );

  if (isSeq(tests) && tests.range) {
    if (tests.flow) return insert(lastEnd(tests), `${tests.items.length > 0 ? ', ' : ''}${task.flow ? json : entry}`);
    return insert(lineEnd(lastEnd(tests)), `\n${indentAt(tests.range[0])}- ${entry}`);
  }
  if (task.flow) return insert(lastEnd(task), `, "tests": [${json}]`);
  const indent = indentAt(task.range[0]);
  if (tests?.range) return insert(lineEnd(tests.range[1]), `\n${indent}  - ${entry}`);
  return insert(lineEnd(lastEnd(task)), `\n${indent}tests:\n${indent}  - ${entry}`);
}

/** Appends a logged inference to the tests of its task in a policy file. With a rule's name, only that rule is asked. */
export async function addTest(
  path: string,
  inference: Inference,
  { expect, rules, ...reading }: Reading & Pick<WrittenTest, 'expect' | 'rules'>,
): Promise<void> {
  const text = await readText(path, reading);
  const { tasks, defaults } = parsePart(text, path);
  const pinned = tasks.findIndex(({ id }) => id === inference.task_id);
  const index = pinned >= 0 ? pinned : tasks.findIndex(({ name }) => name === inference.task_name?.trim());
  if (index < 0) throw new InputError(`${path} has no task ${quoted(inference.task_name ?? '')}.`);
  const { prompt, response, context } = exchangeOf(inference);
  if (!prompt && !response) throw new InputError('The log does not hold the text of this inference.');
  const test = {
    prompt: prompt || undefined,
    response: response || undefined,
    context: context || undefined,
    expect,
    rules,
  };
  const changed = withTest(text, index, test);
  const task = parsePart(changed, path).tasks[index];
  const added = task?.tests[tasks[index]?.tests.length ?? 0];
  if (!task || !added || added !== task.tests.at(-1))
    throw new InputError(`The layout of ${path} does not let a test be added here. Add it by hand.`);
  requireRulesOf(added, task, defaults);
  await writeWhole(path, [changed]);
}
