import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KEY } from '../tests/support/emulator.ts';
import { PROGRAM, programEnv, runProgram } from '../tests/support/program.ts';
import { inTerminal } from '../tests/support/pty.ts';
import { type Figure, interleaved, temporaryFolder } from './measure.ts';

async function suiteOf(cases: number) {
  const home = temporaryFolder();
  const file = join(home, 'cases.csv');
  let runs = 0;
  async function handrail(...args: string[]) {
    const { code, err } = await runProgram(['bench', ...args], programEnv(home));
    if (code !== 0) throw new Error(err);
  }
  const write = () =>
    writeFileSync(
      file,
      `input,reference_output,candidate_output\n${Array.from({ length: cases }, (_, at) => `Question ${at}?,Answer ${at},Answer ${at % (7 + runs) ? at : 'none'}`).join('\n')}`,
    );
  write();
  await handrail('suite', 'create', 's', '--file', file, '--scorer', 'exact_match');

  async function run(): Promise<number> {
    write();
    const started = performance.now();
    await handrail('run', 's', '--name', `run-${runs++}`, '--file', file);
    return performance.now() - started;
  }
  /** From the key to the rows, in a console that has not compared before. */
  async function compare(): Promise<number> {
    const screen = inTerminal(process.execPath, [PROGRAM, 'open', '/bench?suite=s&tab=runs'], programEnv(home));
    await screen.shows('Top runs');
    screen.press(' ', KEY.down, ' ');
    await screen.shows('[2]');
    const started = performance.now();
    screen.press('c');
    await screen.shows('Question');
    const elapsed = performance.now() - started;
    screen.child.kill('SIGTERM');
    await screen.exited;
    return elapsed;
  }
  return { run, compare };
}

export async function measure(): Promise<Figure[]> {
  const suites = [await suiteOf(10_000), await suiteOf(100_000)];
  const [fewMs, manyMs] = await interleaved(
    3,
    suites.map(({ run }) => run),
  );
  const [baseMs, ms] = await interleaved(
    9,
    suites.map(({ compare }) => compare),
  );
  return [
    { name: 'an exact_match run of 100,000 against 10,000', ms: manyMs, baseMs: fewMs, target: 12 },
    { name: 'opening their comparison', ms, baseMs, target: 1.2 },
  ];
}
