import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pairedDifference, worstFirst } from '../../src/bench/comparison.ts';
import { summarise } from '../../src/bench/summary.ts';

const of = (...scores) => Float64Array.from(scores);

test("the interval is Student's, on his sleep data", () => {
  const { mean_difference, interval, verdict } = pairedDifference(
    of(0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2, Number.NaN),
    of(1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4, 1),
    1,
  );
  expect([mean_difference, ...interval, verdict]).toEqual([
    expect.closeTo(1.58),
    expect.closeTo(0.70011, 4),
    expect.closeTo(2.45989, 4),
    'better',
  ]);
});

test('two cases that agree are not yet more than noise', () => {
  expect(pairedDifference(of(0, 0), of(1, 1), 1).verdict).toBe('noise');
});

test('every page of the worst is the start of the whole order', () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(0, 0.5, 1, Number.NaN), { size: 'medium' }),
      fc.integer({ min: 1, max: 40 }),
      (scores, count) => {
        const runs = [of(...scores), of(...scores.toReversed())];
        expect(worstFirst(runs, 1, count)).toEqual(worstFirst(runs, 1, 1000).slice(0, count));
      },
    ),
  );
  expect(worstFirst([of(1, 1, 1), of(1, 0.5, 1), of(1, 1, 0)], 1, 3)).toEqual([2, 1, 0]);
});

test('the histogram keeps negative scores and its top edge, and leaves invalid ones out', () => {
  const { distribution, overall_score, invalid } = summarise(of(-10, 0, 10, Number.NaN), undefined);
  expect([overall_score, invalid, distribution.flatMap(({ count }, at) => (count ? [at] : []))]).toEqual([
    0,
    1,
    [0, 10, 19],
  ]);
});
