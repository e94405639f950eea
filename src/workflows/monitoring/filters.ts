import { Filter, OPERATORS, type Operator } from '../../api/monitoring/model-reports.ts';
import { MODEL_LIMITS } from '../../api/monitoring/model-schema.ts';
import { InputError } from '../../errors/input-error.ts';
import { quoted } from '../../text/clean.ts';

const FORM = /^(.+?)(?:\s*(!=|>=|<=|==?|>|<)\s*|\s(not in|in)\s)(.+)$/is;

const isListOperator = (operator: Operator): boolean => operator === 'in' || operator === 'not_in';

/** Values with commas between them. One in double quotes may hold a comma. */
export const valuesIn = (text: string): string[] =>
  [...text.matchAll(/\s*"([^"]*)"\s*(?:,|$)|([^,]+)/g)]
    .map(([, inside, bare]) => inside ?? bare?.trim() ?? '')
    .filter(Boolean);

/** A filter as it is typed: `age>=30`, `region in north,south`. */
export function readFilter(typed: string): Filter {
  const [, attribute = '', sign, word, value = ''] = FORM.exec(typed.trim()) ?? [];
  const symbol = sign?.replace('==', '=') ?? word?.toLowerCase();
  const operator = (Object.keys(OPERATORS) as Operator[]).find((each) => OPERATORS[each] === symbol);
  if (!operator)
    throw new InputError(
      `${quoted(typed)} is not a filter. Write an attribute, one of ${Object.values(OPERATORS).join(', ')}, and a value.`,
    );
  const parsed = Filter.safeParse({
    attribute: attribute.trim(),
    operator,
    value: isListOperator(operator) ? valuesIn(value) : value,
  });
  if (parsed.success) return parsed.data;
  throw new InputError(
    `Select at least 1 item, up to ${MODEL_LIMITS.filterValues} items at a time, of a usual length.`,
  );
}

export function filterText({ attribute, operator, value }: Filter): string {
  const text = Array.isArray(value)
    ? value.map((each) => (String(each).includes(',') ? `"${each}"` : each)).join(',')
    : value;
  return `${attribute} ${OPERATORS[operator]} ${text}`;
}

export function readPair(typed: string): [name: string, value: string] {
  const at = typed.indexOf('=');
  if (at < 1) throw new InputError(`${quoted(typed)} is not a name and a value, as in age=45.`);
  return [typed.slice(0, at).trim(), typed.slice(at + 1)];
}

export function readNumber(typed: string): number {
  if (typed.trim() && Number.isFinite(Number(typed))) return Number(typed);
  throw new InputError(`${quoted(typed)} is not a number.`);
}
