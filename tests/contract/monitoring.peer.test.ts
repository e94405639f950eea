import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { predictor } from '../support/predictor.ts';
import { servedShell } from '../support/served-shell.ts';
import { sharedPath } from '../support/shared.ts';

const file = (path: string) => sharedPath(`data/monitoring/${path}`);
const expectedOf = (kind: string) => JSON.parse(readFileSync(file(`${kind}/expected.json`), 'utf8'));

/** The paths at which a value is not the expected one, within the data's tolerances. */
function differences(actual, expected, path = '') {
  if (expected !== null && typeof expected === 'object')
    return Object.keys(expected).flatMap((key) => differences(actual?.[key], expected[key], `${path}/${key}`));
  const near = typeof actual === 'number' && Math.abs(actual - expected) <= Math.max(1e-9, 1e-6 * Math.abs(expected));
  return actual === expected || (typeof expected === 'number' && near) ? [] : [`${path}: ${actual}, not ${expected}`];
}

test.each(['binary', 'regression'])(
  'the %s model has the figures of SciPy, scikit-learn and SHAP',
  async (kind) => {
    const expected = expectedOf(kind);
    const { handrail, given } = await servedShell({ allow: ['127.0.0.1'] });
    const json = async (line: string) => (await handrail(`model ${line} --json`)).json;
    await given(
      `model create m --reference ${file(`${kind}/reference.csv`)}`,
      `model ingest m ${file(`${kind}/production.csv`)}`,
    );
    const { schema, reference_rows, inference_count } = await json('view m');
    const inputs = (wanted: string) =>
      schema.attributes.filter((each) => each.role === 'input' && each.kind === wanted).map(({ name }) => name);
    const [performances, drifts] = [await json('performance m --by month'), await json('drift m --by month')];
    const values = Object.keys(expected.segments.performance).map((value) => `--value ${value}`);
    const { model, importance, anomaly, ...figures } = expected;
    const actual = {
      ...schema,
      numeric_inputs: inputs('numeric'),
      categorical_inputs: inputs('categorical'),
      rows: { reference: reference_rows, production: inference_count },
      drift: await json('drift m'),
      performance: { reference: await json('performance m --reference'), production: await json('performance m') },
      rollup: {
        unit: 'month',
        buckets: Object.fromEntries(
          performances.map(({ bucket, performance }, at) => [bucket, { performance, psi: drifts[at].values }]),
        ),
      },
      segments: {
        ...expected.segments,
        performance: await json(`performance m --segment ${expected.segments.attribute} ${values.join(' ')}`),
      },
    };
    expect(differences(actual, figures)).toEqual([]);

    const scores = (await json('inferences m --all --sort anomaly_score')).map((row) => row.anomaly_score);
    expect(Math.abs(scores.reduce((a, b) => a + b) / scores.length - anomaly.production_mean)).toBeLessThan(0.02);

    const { url } = await predictor(
      (row) =>
        Object.keys(model.numeric).reduce((sum, name) => sum + model.numeric[name] * row[name], model.intercept) +
        Object.keys(model.categorical).reduce((sum, name) => sum + (model.categorical[name][row[name]] ?? 0), 0),
    );
    await given(`model enrichment m --endpoint ${url}`);
    expect(
      differences((await json('explain m 0 --background 100000')).importance, importance.first_production_row),
    ).toEqual([]);
  },
  180_000,
);

test.each([
  ['multiclass', 'production.csv', ''],
  ['ranked', 'production.jsonl', '--k 1,3,5,10'],
])('the %s model has the reference figures', async (kind, name, flags) => {
  const { output_type, ...figures } = expectedOf(kind);
  const { handrail, given } = await servedShell();
  const created = await handrail(`model create m --reference ${file(`${kind}/${name}`)} --json`);
  await given(`model ingest m ${file(`${kind}/${name}`)}`);
  expect(created.json.schema.output_type).toBe(output_type);
  expect(differences((await handrail(`model performance m ${flags} --json`)).json, figures)).toEqual([]);
});
