import { expect, test } from 'vitest';
import { driftScore, ingestionScore } from '../../src/monitoring/health.ts';
import { Store } from '../../src/store/store.ts';
import { shell } from '../support/cli.ts';
import { scratchFile } from '../support/scratch.ts';

// The expected figures are worked out by hand, from the definitions in docs/monitoring.md.

const times = (count: number, row: string) => Array(count).fill(row);
const table = (header: string, rows: string[]) => scratchFile('rows.csv', [header, ...rows].join('\n'));
const xs = (values: string[]) =>
  table(
    'x,prediction',
    values.map((value) => `${value},5.5`),
  );

async function modelOf(reference: string, production: string, flags = '') {
  const own = shell();
  await own.given(`model create m --reference ${reference} ${flags}`, `model ingest m ${production}`);
  return { ...own, report: async (line: string) => (await own.handrail(`model ${line} --json`)).json };
}

test('categorical drift has the known figures', async () => {
  const { report } = await modelOf(
    xs([...times(50, 'a'), ...times(50, 'b')]),
    xs([...times(75, 'a'), ...times(25, 'b')]),
  );
  const { x } = await report('drift m');
  const known = {
    psi: 0.25 * Math.log(3),
    kl: 0.130812,
    js: 0.048795,
    hellinger: 0.184592,
    statistic: 40 / 3,
    p_value: 0.00026073,
  };
  for (const [name, value] of Object.entries(known)) expect(x[name], name).toBeCloseTo(value, 6);
});

test('numeric drift has the known figures', async () => {
  const from = (first) => xs(Array.from({ length: 100 }, (_, at) => String(first + at)));
  const { x } = await (await modelOf(from(1), from(21))).report('drift m');
  expect(x).toMatchObject({
    edges: [10, 20, 30, 40, 50, 60, 70, 80, 90],
    production_counts: [0, 0, 10, 10, 10, 10, 10, 10, 10, 30],
  });
  // Kolmogorov's tail at the square root of 2.
  const known = {
    statistic: 0.2,
    p_value: 2 * Math.exp(-4) - 2 * Math.exp(-16),
    wasserstein: 20,
    wasserstein_normed: 20 / Math.sqrt(833.25),
  };
  for (const [name, value] of Object.entries(known)) expect(x[name], name).toBeCloseTo(value, 6);
});

test('a fall below a tied value drifts as a rise does, also by day and in bins that an earlier release kept', async () => {
  const mostly = (usual, rare) => xs([...times(95, usual), ...times(5, rare)]);
  for (const [usual, rare] of ['10', '01']) {
    const { report, handrail, home } = await modelOf(mostly(usual, rare), mostly(rare, usual));
    const psi = expect.closeTo(1.8 * Math.log(19), 6);
    expect([(await report('drift m')).x.psi, (await report('drift m --by day'))[0].values.x]).toEqual([psi, psi]);
    if (usual === '0') continue;
    expect((await handrail('model drift m --attribute x', { tty: true })).out).toMatch(/< 1 .*\n= 1 /);
    const store = await Store.open(`${home}/local.db`);
    const { tiesHaveBins, ...derived } = JSON.parse(
      (await store.db.selectFrom('models').select('derived').executeTakeFirst()).derived,
    );
    await store.db
      .updateTable('models')
      .set({ derived: JSON.stringify({ ...derived, bins: [{ name: 'x', edges: [1], counts: [100, 0] }] }) })
      .execute();
    await store.close();
    expect((await report('drift m --by day'))[0].values.x).toEqual(psi);
  }
});

test.each([
  [['True', 'False'], ['true', 'FALSE'], 0],
  [['10', '20'], ['10.0', '20.00'], 0],
  [['007', '1.10'], ['7', '1.1'], expect.closeTo(17.03, 1)],
])('the categories %s against %s', async (before, after, psi) => {
  const both = (values) => xs(values.flatMap((value) => times(10, value)));
  const { report } = await modelOf(both(before), both(after), '--categorical x');
  expect([(await report('drift m')).x.psi, (await report('drift m --by day'))[0].values.x]).toEqual([psi, psi]);
  expect(await report(`inferences m --all --filter x=${before[0]}`)).toHaveLength(psi === 0 ? 10 : 0);
});

test('an input that has gone shows as missing, and health is critical', async () => {
  const { report } = await modelOf(
    xs(Array.from({ length: 200 }, (_, at) => (at < 20 ? '' : String(at)))),
    xs(times(200, '')),
  );
  expect((await report('drift m')).x).toMatchObject({ psi: null, reference_missing: 0.1, production_missing: 1 });
  expect((await report('health m')).drift).toBe(32);
});

test('health has the known figures', () => {
  const withPsi = (psi) => driftScore(0.48, 0.45, [{ psi, reference_missing: 0, production_missing: 0 }]);
  expect([0.1, 0.11, 0.26].map(withPsi)).toEqual([80, 65, 32]);
  expect(driftScore(0.48, 0.45, [{ psi: 0, reference_missing: 0.8, production_missing: 0.8 }])).toBe(80);
  const daily = (...rows) => ingestionScore(rows.map((count, day) => ({ at: day * 86_400_000, rows: count })));
  expect([daily(5, 5), daily(5, 5, 5), daily(10, 30, 10, 30)]).toEqual([null, 100, 80]);
});

test('bias and the accuracy score have the known figures', async () => {
  const group = (name, tp, fn, fp, tn) =>
    [times(tp, '0.9,1'), times(fn, '0.1,1'), times(fp, '0.9,0'), times(tn, '0.1,0')]
      .flat()
      .map((row) => `${name},${row}`);
  const file = table('sex,prediction,ground_truth', [
    ...group('a', 40, 10, 10, 40),
    ...group('b', 10, 10, 2, 18),
    ...group('c', 0, 5, 0, 5),
  ]);
  const { report } = await modelOf(file, file);
  const near = (value) => expect.closeTo(value, 6);
  expect(await report('bias m sex')).toMatchObject({
    baseline: 'a',
    demographic_parity: near(20),
    equal_opportunity: near(30),
    equalised_odds: near(30),
    disparate_impact: near(0.6),
    flagged: true,
    groups: [{ judged: true }, { judged: true }, { judged: false }],
  });
  // F1 is 100 / 137.
  expect((await report('health m')).accuracy).toBe(73);
});

test('a few whole numbers that repeat are classes, and many are a quantity', async () => {
  const schemaOf = async (values: number) => {
    const rows = Array.from({ length: 90 }, (_, at) => `${at},${at % values}.0,${(at + 1) % values}`);
    return (
      await shell().handrail(`model create m --dry-run --json --reference ${table('x,prediction,ground_truth', rows)}`)
    ).json;
  };
  expect(await schemaOf(3)).toMatchObject({ output_type: 'multiclass_classification', classes: ['0', '1', '2'] });
  expect((await schemaOf(30)).output_type).toBe('regression');
});
