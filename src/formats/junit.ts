import { cleanField } from '../text/clean.ts';

export interface TestCase {
  readonly suite: string;
  readonly name: string;
  readonly seconds: number;
  /** A failure is a wrong result; an error is no result. */
  readonly problem?: { readonly kind: 'failure' | 'error' | 'skipped'; readonly message: string } | undefined;
  /** Lines for a reader, which are no problem in themselves. */
  readonly notes?: readonly string[];
}

// XML has no way to write a control character, so those are spelled out.
const escaped = (text: string) =>
  cleanField(text)
    .replace(/[\uFFFE\uFFFF]/g, '\uFFFD')
    .replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const attribute = (text: string) => `"${escaped(text)}"`;

function counts(cases: readonly TestCase[]): string {
  const of = (kind: string) => cases.filter(({ problem }) => problem?.kind === kind).length;
  return `tests="${cases.length}" failures="${of('failure')}" errors="${of('error')}"`;
}

export function junitXml(cases: readonly TestCase[]): string {
  const suites = [...new Set(cases.map(({ suite }) => suite))].flatMap((name) => {
    const own = cases.filter(({ suite }) => suite === name);
    const lines = own.map(({ name: title, seconds, problem, notes = [] }) => {
      const start = `    <testcase classname=${attribute(name)} name=${attribute(title)} time="${seconds.toFixed(3)}"`;
      const inside = [
        problem ? `<${problem.kind} message=${attribute(problem.message)}/>` : '',
        notes.length > 0 ? `<system-out>${notes.map(escaped).join('\n')}</system-out>` : '',
      ].join('');
      return inside ? `${start}>${inside}</testcase>` : `${start}/>`;
    });
    return [`  <testsuite name=${attribute(name)} ${counts(own)}>`, ...lines, '  </testsuite>'];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts(cases)}>`,
    ...suites,
    '</testsuites>',
    '',
  ].join('\n');
}
