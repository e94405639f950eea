import { isDeepStrictEqual } from 'node:util';
import type { Score, TestCase } from '../api/bench/bench.ts';
import { INVALID, labelled } from '../api/bench/scorers.ts';
import { LIMITS } from '../api/limits.ts';
import { messageOf } from '../errors/input-error.ts';
import { compilePattern } from '../pattern/compile.ts';
import { patternProblem } from '../pattern/parse.ts';
import { Search } from '../pattern/search.ts';

// The scorers that hold an output to a pattern or to JSON.

const STEPS_PER_SLICE = 20_000;

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?)(\d+)(?:\.(\d+))?(?:[eE]([+-]?\d+))?/g;

function jsonProblem(text: string): string | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return `is not JSON: ${messageOf(error)}`;
  }
}

/** One spelling for each number, with all its digits: 1.50 and 15e-1 are both `15e-1`. */
function exactNumber(sign: string, whole: string, fraction = '', exponent = '0'): string {
  const digits = (whole + fraction).replace(/^0+/, '');
  const kept = /^\d*[1-9]/.exec(digits)?.[0];
  return kept ? `${sign}${kept}e${Number(exponent) - fraction.length + digits.length - kept.length}` : '0';
}

/** JSON.parse alone would round a long id. So numbers become strings first, and a mark tells them from real strings. */
const exactValue = (json: string): unknown =>
  JSON.parse(
    json.replace(STRING_OR_NUMBER, (token, sign, whole, fraction, exponent) =>
      whole === undefined ? `"text ${token.slice(1)}` : `"number ${exactNumber(sign, whole, fraction, exponent)}"`,
    ),
  );

/** Why a scorer cannot use a reference. An empty one would pass every output. */
export function referenceProblem(scorer: string, reference: string): string | undefined {
  if (['contains', 'regex'].includes(scorer) && reference === '') return 'is empty, so every output would pass.';
  if (scorer === 'json') return jsonProblem(reference);
  const problem = scorer === 'regex' ? patternProblem(reference) : undefined;
  return problem && `is not a valid pattern: ${problem}`;
}

export function matchesPattern(pattern: string, output: string): Score {
  const problem = referenceProblem('regex', pattern);
  if (problem) return labelled('regex', INVALID, `The pattern ${problem}`);
  const search = new Search(compilePattern(pattern), output, 1);
  const deadline = performance.now() + LIMITS.patternMilliseconds;
  let state = search.advance(STEPS_PER_SLICE);
  while (state === 'paused' && performance.now() < deadline) state = search.advance(STEPS_PER_SLICE);
  if (state !== 'done')
    return labelled('regex', INVALID, `The pattern did not finish within ${LIMITS.patternMilliseconds} ms.`);
  return labelled('regex', search.matches.length > 0 ? 'pass' : 'fail');
}

/** The whole output must be JSON, as an application's parser needs it. The order of keys does not count. */
export function isExpectedJson({ reference_output }: TestCase, output: string): Score {
  const problem = jsonProblem(output);
  if (problem) return labelled('json', 'fail', `The output ${problem}`);
  const isSame =
    typeof reference_output !== 'string' || isDeepStrictEqual(exactValue(output), exactValue(reference_output));
  return isSame
    ? labelled('json', 'pass')
    : labelled('json', 'fail', 'The output is JSON, but not that of the reference.');
}
