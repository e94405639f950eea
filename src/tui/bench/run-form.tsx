import { resolve } from 'node:path';
import { useEffect, useState } from 'react';
import type { Run, Suite } from '../../api/bench/bench.ts';
import { readSettings } from '../../config/settings.ts';
import { theme } from '../../drawing/theme.ts';
import { t } from '../../text/translate.ts';
import { runOutputs } from '../../workflows/bench/files.ts';
import { Journal } from '../../workflows/bench/journal.ts';
import { refuseTakenRunName, runSuite } from '../../workflows/bench/run-suite.ts';
import { allCases } from '../../workflows/bench/suites.ts';
import { useSession } from '../shell/session.ts';
import { useAction } from '../shell/use-action.ts';
import { Form } from '../widgets/form.tsx';
import { formButtons } from '../widgets/form-buttons.ts';
import type { FormRow } from '../widgets/form-rows.ts';
import { paragraph } from '../widgets/lines.tsx';
import { usePathRows } from '../widgets/use-path-rows.ts';
import { announce } from './announce.ts';

const CONCURRENCY = 4;
const CODE_SECONDS = 10;

interface RunFormProps {
  readonly suite: Suite;
  onStored(run: Run): void;
  onClose(): void;
}

/** Scores a file of outputs, or those that the model at llm.url writes. Closing it stops the run. */
export function RunForm({ suite, onStored, onClose }: RunFormProps) {
  const { client, factory, toasts } = useSession();
  const { env } = factory;
  const action = useAction();
  const [settings] = useState(() => readSettings(env));
  const [closing] = useState(() => new AbortController());
  useEffect(() => () => closing.abort(), [closing]);
  const [typedName, setName] = useState('');
  const [source, setSource] = useState('file');
  const [model, setModel] = useState(settings['llm.model'] ?? '');
  const [template, setTemplate] = useState('{input}');
  const [system, setSystem] = useState('');
  const [runsCode, setRunsCode] = useState(false);
  const [progress, setProgress] = useState('');
  const { path, rows: pathRows } = usePathRows();
  const name = typedName.trim();
  const fromFile = source === 'file';
  const needsCode = suite.scoring_method.name === 'python_unit_testing';

  async function run(cancel: AbortSignal) {
    const signal = AbortSignal.any([cancel, closing.signal]);
    const total = suite.num_test_cases;
    setProgress(t('Working...'));
    await refuseTakenRunName(client, suite, name);
    const cases = await allCases(client, suite);
    const file = fromFile ? await runOutputs(resolve(path), { stdin: factory.stdin, signal }, cases, {}) : undefined;
    const stored = await runSuite(client, suite, cases, {
      name,
      modelName: fromFile ? undefined : model,
      outputs: file?.rows ?? {
        settings: { ...settings, 'llm.model': model },
        env,
        template,
        system: system.trim() || undefined,
        onNote: (note) => toasts.show('warning', note),
      },
      code: runsCode ? { env, signal, seconds: CODE_SECONDS } : undefined,
      concurrency: CONCURRENCY,
      journal: new Journal(factory.folders, [suite.id, name]),
      signal,
      onProgress: (stage, done) =>
        setProgress(`${stage === 'Scoring' ? t('Scoring') : t('Generating')} ${done}/${total}`),
    });
    return { run: stored.run, unread: file?.unread ?? [] };
  }
  const hasEndpoint = settings['llm.url'] !== undefined;
  const hasOutputs = fromFile ? path !== '' : hasEndpoint && model.trim() !== '';
  const onSubmit =
    name !== '' &&
    hasOutputs &&
    (runsCode || !needsCode) &&
    !action.busy &&
    (() =>
      action.run(run, {
        failure: t('The run failed'),
        onDone(done) {
          onClose();
          onStored(done.run);
          announce(toasts, t('Created {{name}}', { name }), done.unread);
        },
      }));
  const about = t(
    'The column candidate_output, with a row for each of the {{cases}} cases: by id, by input, or in order',
    {
      cases: suite.num_test_cases,
    },
  );
  const fileRows: FormRow[] = [
    ...pathRows,
    { id: 'columns', kind: 'note', lines: (width) => paragraph(about, width, theme.muted) },
  ];
  const modelRows: FormRow[] = [
    { id: 'model', kind: 'text', label: t('Model'), value: model, onChange: setModel },
    {
      id: 'template',
      kind: 'text',
      label: t('Prompt'),
      hint: '{input} {context}',
      value: template,
      onChange: setTemplate,
    },
    { id: 'system', kind: 'text', label: t('System prompt'), multiline: true, value: system, onChange: setSystem },
  ];
  return (
    <Form
      title={t('Run the suite')}
      width={72}
      enterSubmits
      rows={[
        { id: 'name', kind: 'text', label: t('Name'), value: typedName, onChange: setName },
        {
          id: 'source',
          kind: 'choice',
          label: t('Outputs'),
          value: source,
          error: !fromFile && !hasEndpoint && t('First run: handrail config set llm.url URL'),
          options: [
            { value: 'file', label: t('From a file') },
            { value: 'model', label: t('Written by the language model') },
          ],
          onChange: setSource,
        },
        ...(fromFile ? fileRows : modelRows),
        needsCode && {
          id: 'code',
          kind: 'check',
          text: t('Run the outputs on this machine, with my rights'),
          value: runsCode,
          error: !runsCode && t('This suite cannot be scored otherwise.'),
          onChange: setRunsCode,
        },
        ...formButtons({ text: action.busy ? progress : t('Run'), onSubmit, onClose, failure: action.failure }),
      ]}
      onSubmit={onSubmit}
      onClose={onClose}
    />
  );
}
