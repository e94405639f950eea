import { cleanField } from '../text/clean.ts';

export interface TestCase {
  readonly suite: string;
  readonly name: string;
  readonly seconds: number;
  /** A failure is a wrong result; an error is no result. */
  readonly problem?: { readonly kind: 'failure' | 'error'; readonly message: string } | undefined;
}

// XML has no way to write a control character, so those are spelled out.
const attribute = (text: string) =>
  `"${cleanField(text)
    .replace(/[\uFFFE\uFFFF]/g, '\uFFFD')
    .replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"`;

function counts(cases: readonly TestCase[]): string {
  const of = (kind: string) => cases.filter(({ problem }) => problem?.kind === kind).length;
  return `tests="${cases.length}" failures="${of('failure')}" errors="${of('error')}"`;
}

export function junitXml(cases: readonly TestCase[]): string {
  const suites = [...new Set(cases.map(({ suite }) => suite))].flatMap((name) => {
    const own = cases.filter(({ suite }) => suite === name);
    const lines = own.map(({ name: title, seconds, problem }) => {
      const start = `    <testcase classname=${attribute(name)} name=${attribute(title)} time="${seconds.toFixed(3)}"`;
      return problem ? `${start}><${problem.kind} message=${attribute(problem.message)}/></testcase>` : `${start}/>`;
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
