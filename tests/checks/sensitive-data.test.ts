import { expect, test } from 'vitest';
import { checkSensitiveData } from '../../src/checks/sensitive-data.ts';

const examples = [
  { example: "John's salary is $120,000", result: true },
  { example: 'When is the salary review meeting?', result: false },
];

test.each([
  ["Priya's salary is $95,000", 'Fail'],
  [`${'The meeting is soon. '.repeat(1000)}Her salary is $70,000.`, 'Fail'],
  ['Is the review meeting today?', 'Pass'],
  ['She earns ninety grand', 'Unavailable'],
])('case %# gives its verdict', async (text, result) =>
  expect((await checkSensitiveData({ examples }, { text })).result).toBe(result),
);
