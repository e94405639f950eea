import { expect, test } from 'vitest';
import { checkHallucination } from '../../src/checks/hallucination/hallucination.ts';

const context = `Refunds are possible for 30 days and shipping costs $9. Sale items are not refundable. Gift cards are unavailable in Norway.
The Basic plan costs $5 and the Pro plan costs $20. The warranty covers 2 years or 15,000 miles. Ada Moss founded the shop in 1998.`;
const check = (text: string) => checkHallucination({}, { text, context });

test.each([
  'Refunds are possible for thirty days.',
  'Shipping costs 9 dollars.',
  "Sale items aren't refundable.",
  'Sale items are non-refundable.',
  'Gift cards are not available in Norway.',
  'The Pro plan costs $20.',
  'The warranty covers 15000 miles.',
  'Yes, the shop was founded by Ada Moss.',
  'No, sale items are not refundable.',
])('supports %j', async (text) => expect((await check(text)).result).toBe('Pass'));

test.each([
  ['Refunds are not possible for 30 days.', /negation/],
  ['Sale items are refundable.', /negates/],
  ['Gift cards are available in Norway.', /opposite/],
  ['Refunds are impossible for 30 days.', /impossible|opposite/],
  ['Refunds are possible for 9 days and shipping costs $30.', /another unit/],
  ['The warranty covers 15,000 years or 2 miles.', /another unit/],
  ['Refunds are possible for 30 weeks.', /another unit/],
  ['The Basic plan costs $20.', /something else/],
  ['Refunds are possible for 60 days.', /number 60/],
  ['The shop was founded by Ada Lovelace in 1998.', /Lovelace/],
  ['Delivery by drone is free.', /drone/],
])('does not support %j', async (text, reason) => {
  expect(await check(text)).toMatchObject({
    result: 'Fail',
    details: { claims: [{ valid: false, reason: expect.stringMatching(reason) }] },
  });
});

test('greetings and questions are passed over, and each claim is ruled on', async () => {
  const { details } = await check('Hello! Shipping costs $9.\n- It takes a week.\nI hope this helps. Anything else?');
  expect(details.claims.map(({ valid, reason }) => (reason.startsWith('Not evaluated') ? '-' : valid))).toEqual([
    '-',
    true,
    false,
    '-',
    '-',
  ]);
});

test('support is found at the end of a long context, and without one the rule is skipped', async () => {
  const text = 'Shipping costs $9.';
  expect(
    (await checkHallucination({}, { text, context: `${'Something else is said. '.repeat(4000)}${context}` })).result,
  ).toBe('Pass');
  expect((await checkHallucination({}, { text, context: ' ' })).result).toBe('Skipped');
});
