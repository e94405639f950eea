import { resolve } from 'node:path';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Suite } from '../../api/bench/bench.ts';
import { SCORER_NAMES, SCORERS, type ScorerName } from '../../api/bench/scorers.ts';
import { allTasks } from '../../client/tasks.ts';
import { theme } from '../../drawing/theme.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { suiteCases } from '../../workflows/bench/files.ts';
import { createSuite } from '../../workflows/bench/suites.ts';
import { useSession } from '../shell/session.ts';
import { useAction } from '../shell/use-action.ts';
import { Form } from '../widgets/form.tsx';
import { formButtons } from '../widgets/form-buttons.ts';
import { paragraph } from '../widgets/lines.tsx';
import { usePathRows } from '../widgets/use-path-rows.ts';
import { announce } from './announce.ts';

interface CreateSuiteProps {
  readonly suites: readonly Suite[];
  onCreated(suite: Suite): void;
  onClose(): void;
}

function columnsFor(scorer: ScorerName): string {
  const { reference, context } = SCORERS[scorer];
  const columns = ['input', (reference || scorer === 'regex') && 'reference_output', context && 'context'];
  return [...columns, scorer === 'python_unit_testing' && 'unit_test'].filter(Boolean).join(', ');
}

export function CreateSuite({ suites, onCreated, onClose }: CreateSuiteProps) {
  const { client, factory, toasts } = useSession();
  const action = useAction();
  const [typedName, setName] = useState('');
  const [scorer, setScorer] = useState<ScorerName>('exact_match');
  const [rubric, setRubric] = useState('');
  const [chosenTask, setTask] = useState<string>();
  const { path, rows: pathRows } = usePathRows('', action.failure);
  const usesTask = scorer === 'guardrail';
  const { data: tasks = [] } = useQuery({
    queryKey: ['tasks to score by'],
    enabled: usesTask,
    queryFn: ({ signal }) => allTasks(client, {}, signal),
  });
  const name = typedName.trim();
  const taskId = chosenTask ?? tasks[0]?.id;
  const taken = !action.busy && suites.some((suite) => suite.name === name);

  async function create(signal: AbortSignal) {
    const { rows, unread } = await suiteCases(resolve(path), { stdin: factory.stdin, signal }, scorer, {});
    const config = {
      task_id: usesTask ? taskId : undefined,
      case_sensitive: ['exact_match', 'contains'].includes(scorer) || undefined,
      rubric: scorer === 'rubric' ? rubric : undefined,
    };
    return { suite: await createSuite(client, { name, scoring_method: { name: scorer, config } }, rows), unread };
  }
  const ready =
    (scorer !== 'rubric' || rubric.trim() !== '') &&
    name !== '' &&
    !taken &&
    path !== '' &&
    (!usesTask || taskId !== undefined) &&
    !action.busy;
  const onSubmit =
    ready &&
    (() =>
      action.run(create, {
        failure: t('Failed to create the suite'),
        onDone({ suite, unread }) {
          onClose();
          onCreated(suite);
          announce(toasts, t('Created {{name}}', { name }), unread);
        },
      }));
  const about = t('A CSV, Excel or JSON Lines file with the columns: {{columns}}', { columns: columnsFor(scorer) });
  return (
    <Form
      title={t('Create a suite')}
      width={72}
      enterSubmits
      rows={[
        {
          id: 'name',
          kind: 'text',
          label: t('Name'),
          value: typedName,
          error: taken && t('That name is taken.'),
          onChange: setName,
        },
        {
          id: 'scorer',
          kind: 'choice',
          label: t('Scoring method'),
          listed: true,
          value: scorer,
          options: SCORER_NAMES.map((value) => ({ value, label: value })),
          onChange: (value) => setScorer(value as ScorerName),
        },
        { id: 'about', kind: 'note', lines: (width) => paragraph(t(SCORERS[scorer].about), width, theme.muted) },
        usesTask && {
          id: 'task',
          kind: 'choice',
          label: t('Task'),
          listed: true,
          value: taskId ?? '',
          error: taskId === undefined && t('None yet'),
          options: tasks.map(({ id, name: label }) => ({ value: id, label: cleanField(label) })),
          onChange: setTask,
        },
        scorer === 'rubric' && {
          id: 'rubric',
          kind: 'text',
          label: t('Rubric'),
          multiline: true,
          value: rubric,
          onChange: setRubric,
        },
        ...pathRows,
        { id: 'columns', kind: 'note', lines: (width) => paragraph(about, width, theme.muted) },
        ...formButtons({ text: action.busy ? t('Working...') : t('Create'), onSubmit, onClose }),
      ]}
      onSubmit={onSubmit}
      onClose={onClose}
    />
  );
}
