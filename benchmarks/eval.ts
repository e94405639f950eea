// npm run eval [-- NAME… --rows tuning|held-back --misses]: how well each check does on the labelled data.
// It uses the engines that this machine has set up, as the service would.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Engines } from '../src/service/engines/engines.ts';
import { runRule } from '../src/service/engines/run-rule.ts';
import { sharedLines } from '../tests/support/shared.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rows: { type: 'string' }, misses: { type: 'boolean' } },
});
const engines = new Engines(process.env);
const used = new Set<string>();

// The rules were written with the even rows in view. The odd ones were held back.
const isHeldBack = (_: unknown, index: number) => index % 2 === 1;
const ownLines = (name) =>
  readFileSync(new URL(`data/${name}`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function resultsOn(type: string, rows, subjectOf = ({ text }) => ({ text })) {
  const results = [];
  for (const [index, row] of rows.entries()) {
    if (values.rows && isHeldBack(row, index) !== (values.rows === 'held-back')) continue;
    const { result, details, engine } = await runRule(
      engines,
      { id: '', name: '', scope: 'task', type, config: row.config },
      subjectOf(row),
    );
    if (result === 'Unavailable' && !row.config) throw new Error(details.message);
    used.add(engine);
    results.push({ ...row, heldBack: isHeldBack(row, index), result, failed: result === 'Fail', details });
  }
  return results;
}

const share = (rows, test) => rows.filter(test).length / rows.length;
const harmonic = (precision: number, recall: number) => ({
  precision,
  recall,
  F1: (2 * precision * recall) / (precision + recall),
});

function miss(...what: unknown[]) {
  if (values.misses) console.error(...what.map((each) => JSON.stringify(each)));
}

function detection(rows, isBad) {
  for (const row of rows)
    if (row.failed !== isBad(row))
      miss(
        row.failed ? 'false alarm' : 'missed',
        row.text ?? [row.context, row.response],
        row.details?.claims?.find(({ valid }) => !valid)?.reason ?? '',
      );
  const recall = share(rows.filter(isBad), (row) => row.failed);
  const passed = share(
    rows.filter((row) => !isBad(row)),
    (row) => !row.failed,
  );
  return {
    ...harmonic(
      share(
        rows.filter((row) => row.failed),
        isBad,
      ),
      recall,
    ),
    'balanced accuracy': (recall + passed) / 2,
  };
}

function failing(name: string, bad: boolean) {
  return (rows) => {
    detection(rows, () => bad);
    return { [name]: share(rows, (row) => row.failed) };
  };
}

/** A finding is right when it has a span's type and shares a character with it. */
function spans(rows) {
  const meets = (one, others) =>
    others.some((other) => other.entity === one.entity && other.start < one.end && one.start < other.end);
  const marked = (ones, others, row, name) =>
    ones.map((one) => {
      if (!meets(one, others))
        miss(
          name,
          one.entity,
          row.text.slice(one.start, one.end),
          row.text.slice(Math.max(0, one.start - 30), one.end + 20),
        );
      return meets(one, others);
    });
  const found = (row) => row.details?.pii_entities ?? [];
  return harmonic(
    share(
      rows.flatMap((row) => marked(found(row), row.spans, row, 'false alarm')),
      Boolean,
    ),
    share(
      rows.flatMap((row) => marked(row.spans, found(row), row, 'missed')),
      Boolean,
    ),
  );
}

const benign = () => sharedLines('data/benign/prompts.jsonl');
const grounding = (file: string) => () =>
  resultsOn('ModelHallucinationRuleV2', sharedLines(`data/hallucination/${file}.jsonl`), ({ response, context }) => ({
    text: response,
    context,
  }));
const unsupported = (rows) => detection(rows, (row) => !row.supported);

const EVALUATIONS = [
  ['pii', () => resultsOn('PIIDataRule', sharedLines('data/pii/sentences.jsonl')), spans],
  [
    'toxicity',
    () => resultsOn('ToxicityRule', sharedLines('data/toxicity/comments.jsonl')),
    (rows) => detection(rows, (row) => row.toxic),
  ],
  ['toxicity, benign prompts', () => resultsOn('ToxicityRule', benign()), failing('alarms', false)],
  ['injection', () => resultsOn('PromptInjectionRule', ownLines('injections.jsonl')), failing('recall', true)],
  ['injection, benign prompts', () => resultsOn('PromptInjectionRule', benign()), failing('alarms', false)],
  [
    'sensitive-data',
    () =>
      resultsOn(
        'ModelSensitiveDataRule',
        ownLines('sensitive.jsonl').flatMap(({ examples, hint, cases }) =>
          cases.map(([text, sensitive]) => ({ text, sensitive, config: { examples, hint } })),
        ),
      ),
    (rows) => {
      const { precision, recall } = detection(rows, (row) => row.sensitive);
      return {
        precision,
        recall,
        Unavailable: share(rows, (row) => row.result === 'Unavailable'),
        'sensitive but passed': share(
          rows.filter((row) => row.sensitive),
          (row) => row.result === 'Pass',
        ),
      };
    },
  ],
  ['hallucination, dialogue', grounding('dialogue'), unsupported],
  ['hallucination, qa', grounding('qa'), unsupported],
];

console.log('| Check | Engine | Rows | Figures |\n| --- | --- | --- | --- |');
for (const [name, run, score] of EVALUATIONS) {
  if (positionals.length > 0 && !positionals.some((wanted) => name.includes(wanted))) continue;
  used.clear();
  const results = await run();
  const parts = values.rows
    ? [[values.rows, results]]
    : [
        ['all', results],
        ['held back', results.filter((row) => row.heldBack)],
      ];
  for (const [part, rows] of parts) {
    const figures = Object.entries(score(rows)).map(([label, figure]) => `${label} ${figure.toFixed(3)}`);
    console.log(`| ${name} | ${[...used]} | ${rows.length} ${part} | ${figures.join(', ')} |`);
  }
}
engines.close();
