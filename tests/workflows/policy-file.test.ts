import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { withTest } from '../../src/workflows/policy/add-test.ts';
import { parsePolicy } from '../../src/workflows/policy/policy.ts';
import { policyJsonSchema } from '../../src/workflows/policy/schema.ts';
import { ROOT } from '../support/program.ts';

const withRule = (rule: string) => `version: 1\ntasks:\n  - name: t\n    rules:\n      - ${rule}\n`;

test('keywords without quotes stay the text that was typed', () => {
  const { tasks } = parsePolicy(
    withRule('{ name: 1.0, type: keyword, keywords: [no, 007, 1.10, null, 1e3], enabled: no }'),
    'p',
  );
  expect(tasks[0].rules).toMatchObject([
    { enabled: false, rule: { name: '1.0', config: { keywords: ['no', '007', '1.10', 'null', '1e3'] } } },
  ]);
});

test('anchors and merges work', () => {
  const { tasks } = parsePolicy(
    withRule('&a { name: a, type: toxicity, threshold: 0.7 }\n      - { <<: *a, name: b }'),
    'p',
  );
  expect(tasks[0].rules[1].rule).toMatchObject({ name: 'b', config: { threshold: 0.7 } });
});

test.each([
  [withRule('{ name: r, type: keyword, keywrods: [a] }'), 'p:5:35: unknown key "keywrods". Did you mean "keywords"?'],
  [withRule('{ name: r, type: regx }'), 'p:5:26: type cannot be "regx". Did you mean "regex"?'],
  [withRule("{ name: r, type: regex, patterns: [a, '(?<id>x)'] }"), 'p:5:47: Invalid pattern'],
  [withRule('{ name: r, type: keyword, keywords: [a, " "] }'), 'p:5:49: keywords[1] must not be blank.'],
  [withRule('{ name: r, type: regex }'), 'p:5:9: a regex rule needs patterns.'],
  [withRule('{ name: r, type: pii, keywords: [a] }'), 'p:5:31: keywords is for keyword rules'],
  [withRule('{ name: r, type: toxicity, threshold: 7 }'), 'p:5:47: threshold must be at most 1.'],
  [
    withRule('{ name: r, type: injection, apply_to: response }'),
    'p:5:47: Prompt Injection rules apply to the prompt only.',
  ],
  [
    `${withRule('{ name: Tone, type: toxicity }')}    tests: [{ prompt: a, expect: fail, rules: [tone] }]`,
    'p:6:48: the file gives this task no rule "tone". Did you mean "Tone"?',
  ],
  ['version: 1\ntasks:\n  - name: a\n  - name: a', 'p:4:5: the task "a" is listed twice, first at p:3:5.'],
  ['version: 2', 'p:1:10: version must be 1.'],
  ['version: 1\nversion: 1', 'p:2:1: Map keys must be unique.'],
  ['version: 1\ntasks:\n\t- name: a', 'p:3:1: Tabs are not allowed'],
  ['{"version": 1,\n "task": []}', 'p:2:2: unknown key "task". Did you mean "tasks"?'],
])('an error has its place: %#', (text, message) => {
  expect(() => parsePolicy(text, 'p')).toThrow(message);
});

test('the JSON Schema takes the example and refuses a misspelt key', () => {
  const valid = new Ajv({ strict: false }).compile(policyJsonSchema());
  const example = readFileSync(`${ROOT}examples/policy.yaml`, 'utf8');
  expect([valid(parse(example)), valid(parse(example.replace('keywords', 'keyword')))]).toEqual([true, false]);
});

test.each([
  'version: 1\ntasks:\n  - name: a # first\n    tests:\n      - prompt: x\n        expect: pass # why\n  # next\n  - name: b\n',
  'version: 1\r\ntasks:\r\n- name: a\r\n  rules:\r\n  - {name: k, type: keyword, keywords: [007]}  # kept\r\n',
  'version: 1\ntasks:\n  - name: a\n    tests: [] # none\n',
  'version: 1\ntasks:\n  - name: a\n    tests:\n  - name: b',
  'version: 1\ntasks:\n  - name: a\n    tests:\n      - expect: pass\n        prompt: |\n          x\n\n  - name: b',
  '{"version": 1, "tasks": [{"name": "a"}]}',
])('a test is added without touching the rest: %#', (text) => {
  const added = { prompt: 'no: "#1"\n\x1b', expect: 'fail' };
  const changed = withTest(text, 0, added);
  const [before, after] = [text, changed].map((each) =>
    parsePolicy(each, 'p').tasks[0].tests.map(({ at, rulesAt, ...rest }) => rest),
  );
  expect(after).toEqual([...before, added]);
  const at = [...text].findIndex((character, index) => changed[index] !== character);
  expect(changed.endsWith(text.slice(at < 0 ? text.length : at))).toBe(true);
});
