import { repairSettings } from '../../config/repair.ts';
import { type Diagnosis, diagnose } from '../../workflows/doctor.ts';
import { EXIT, exitCodeOf } from '../exit.ts';
import { option } from '../options.ts';
import type { Column } from '../output/columns.ts';
import type { Verb } from '../verb.ts';

const COLUMNS: Column<Diagnosis>[] = [
  { name: 'check', value: (row) => row.check },
  { name: 'result', kind: 'verdict', value: (row) => row.result },
  { name: 'detail', value: (row) => row.detail },
];

export const command: Verb<{ fix?: boolean }> = {
  usage: '',
  summary: 'Check the set-up and each step of reaching and signing in to the service',
  options: [option('--fix', 'first put back the last saved form of any damaged settings file')],
  prints: true,
  examples: ['handrail doctor', 'handrail doctor --url https://guardrails.example.com'],
  async run(invocation, { fix }) {
    for (const line of fix ? await repairSettings(invocation.factory.folders) : []) invocation.note(line);
    const { printer } = invocation;
    const { diagnoses, failure } = await diagnose(invocation.factory, invocation.target, () => invocation.connect());
    const facts = diagnoses.map(({ check, result, detail }) => ({ label: check, verdict: result, value: detail }));
    // As labelled lines, because a table would cut off the advice.
    await (printer.format === 'table'
      ? printer.one(undefined, [], facts)
      : printer.list(diagnoses, { columns: COLUMNS }));
    return failure ? exitCodeOf(failure) : EXIT.done;
  },
};
