import { InvalidArgumentError, Option } from 'commander';

export interface GlobalFlags {
  readonly url?: string;
  readonly profile?: string;
  readonly project?: string;
  readonly readOnly?: boolean;
  readonly verbose?: boolean;
  readonly caFile?: string;
  readonly allowHttp?: boolean;
  readonly lang?: string;
}

export const FORMATS = ['table', 'json', 'jsonl', 'csv'] as const;

export type Format = (typeof FORMATS)[number] | 'markdown' | 'yaml';

export interface OutputFlags {
  readonly json?: boolean;
  readonly jq?: string;
  readonly format?: Format;
}

export interface LimitFlags {
  readonly limit: number;
  readonly all?: boolean;
}

export const option = (flags: string, description: string): Option => new Option(flags, description);

const grouped = (heading: string, options: Option[]) => options.map((each) => each.helpGroup(heading));

export const GLOBAL_HEADING = 'Global options:';
export const OUTPUT_HEADING = 'Output options:';

export const globalOptions = (): Option[] =>
  grouped(GLOBAL_HEADING, [
    option('--url <url>', 'server to talk to'),
    option('--profile <name>', 'profile to use (default: the current one, else local)'),
    option('--project <project>', 'project to work in, where there are several'),
    option('--read-only', 'refuse every change'),
    option('--verbose', 'log requests, with secrets hidden'),
    option('--ca-file <file>', 'trust the certificate authorities in this file too'),
    option('--allow-http', 'allow plain http beyond this machine'),
    option('--lang <language>', 'language of the screens'),
  ]);

export const outputOptions = (formats: readonly Format[] = FORMATS): Option[] =>
  grouped(OUTPUT_HEADING, [
    option('--json', 'print JSON'),
    option('--jq <expression>', 'filter the JSON with jq'),
    option('--format <format>', 'output format').choices(formats),
  ]);

export function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${lowest} to ${highest}.`);
  };
}

export const limitOptions = (): Option[] => [
  option('--limit <count>', 'most rows to print').default(50).argParser(wholeNumber(1, 1_000_000_000)),
  option('--all', 'print every row').conflicts('limit'),
];

export const yesOption = (): Option => option('-y, --yes', 'do not ask');

export function repeatable(flags: string, description: string): Option {
  return option(flags, `${description} (repeatable)`).argParser((value, earlier: string[] = []) => [...earlier, value]);
}

/** An option whose value is one of a list, typed in any case, with hyphens, underscores or spaces. */
export function choice(
  declared: Option,
  values: readonly string[],
  aliasOf?: (typed: string) => string | undefined,
): Option {
  const plain = (text: string) => text.toLowerCase().replace(/[\s_-]/g, '');
  const collect = declared.parseArg;
  const resolve = (typed: string) => {
    const value = aliasOf?.(typed) ?? values.find((known) => plain(known) === plain(typed));
    if (value === undefined) throw new InvalidArgumentError(`Choose from: ${values.join(', ')}.`);
    return value;
  };
  return declared
    .choices(values)
    .argParser((typed, earlier: unknown) =>
      collect ? typed.split(',').reduce((list, part) => collect(resolve(part), list), earlier) : resolve(typed),
    );
}

export function fraction(text: string): number {
  if (/^(0?\.\d+|[01]|1\.0+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.5.');
}

export function anyNumber(text: string): number {
  if (/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number, such as 0.8.');
}
