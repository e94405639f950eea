import type { Option } from 'commander';
import { shortId } from '../api/ids.ts';
import { cleanField } from '../text/clean.ts';
import { t } from '../text/translate.ts';
import { pick } from '../workflows/naming.ts';
import type { Action, Input, Named, Outcome, Sheet, Values } from '../workflows/sheet.ts';
import type { Invocation } from './invocation.ts';
import { printReport } from './monitoring/printing.ts';
import { choice, type LimitFlags, limitOptions, option, repeatable, yesOption } from './options.ts';
import type { Column } from './output/columns.ts';
import type { Verb } from './verb.ts';

type Flags = Record<string, string | string[] | boolean | undefined>;

const kebab = (id: string) => id.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function optionsFor(inputs: readonly Input[] = []): Option[] {
  return inputs.flatMap(({ id, label, hint = label.toLowerCase(), kind, options, required, when }) => {
    if (kind === 'argument' || kind === 'secret') return [];
    if (kind === 'switch') return [option(`--${kebab(id)}`, hint), option(`--no-${kebab(id)}`, '').hideHelp()];
    const declared = (kind === 'list' ? repeatable : option)(`--${kebab(id)} <${kebab(id)}>`, hint).makeOptionMandatory(
      Boolean(required && !when),
    );
    return options ? choice(declared, options.filter(Boolean)) : declared;
  });
}

async function valuesIn(
  invocation: Invocation,
  inputs: readonly Input[],
  flags: Flags,
  args: readonly string[],
): Promise<Values> {
  const values: Record<string, string | undefined> = {};
  const typed = [...args];
  for (const { id, label, kind, variable = '', when } of inputs) {
    const flag = flags[id];
    if (kind === 'secret') {
      if (when?.(values) ?? true)
        values[id] = invocation.factory.env[variable] ?? (await invocation.secret(`${label}:`));
    } else if (kind === 'argument') values[id] = typed.shift();
    else
      values[id] = Array.isArray(flag)
        ? `${flag.join('\n')}\n`
        : typeof flag === 'boolean'
          ? flag
            ? 'yes'
            : 'no'
          : flag;
  }
  return values;
}

async function report(
  invocation: Invocation,
  { message, data, table, secret, failure }: Outcome,
  changed: boolean,
): Promise<void> {
  const { printer } = invocation;
  if (table) await printReport(invocation, data, table);
  else if (printer.format.startsWith('json'))
    await (printer.format === 'json' ? printer.json(data ?? null) : printer.list([data ?? []].flat(), { columns: [] }));
  else if (secret) await printer.write(`${cleanField(secret)}\n`);
  if (failure) throw new Error(failure);
  if (message) invocation[changed ? 'changed' : 'note'](message);
  if (message && secret) invocation.note('The secret is shown only this once.');
}

export const columnsOf = <Row extends Named>({ columns }: Sheet<Row>): Column<Row>[] => [
  { name: 'id', kind: 'id', value: ({ id }) => id },
  ...columns.map(({ name, kind, width, value }) => ({ name, kind, value, dataOnly: width === undefined })),
];

/** A sheet's commands: `list`, `view` and its actions. */
export function verbsOf<Row extends Named>(sheet: Sheet<Row>): Verb<never>[] {
  const [, ...group] = sheet.noun.split(' ');
  const thing = sheet.noun.replace(' ', '-');
  const usage = (...words: string[]) => [...group, ...words].join(' ');
  const example = (...words: string[]): [string] => [['handrail', sheet.noun, ...words].join(' ').trim()];
  const rowNamed = async (invocation: Invocation, reference = '') =>
    pick(sheet.noun, reference, await sheet.list(await invocation.client(), {}), `See: handrail ${sheet.noun} list`);

  const list: Verb<Flags & LimitFlags> = {
    usage: usage('list'),
    aliases: ['ls'],
    summary: sheet.summary,
    options: [...optionsFor(sheet.filters), ...limitOptions()],
    prints: true,
    examples: example('list --json'),
    async run(invocation, flags) {
      const rows = await sheet.list(
        await invocation.client(),
        await valuesIn(invocation, sheet.filters ?? [], flags, []),
      );
      await invocation.printer.list(rows, { columns: columnsOf(sheet), limit: flags, empty: `${sheet.empty}.` });
    },
  };
  const view: Verb<Flags> = {
    usage: usage('view', `<${thing}>`),
    summary: 'Show one in full',
    prints: true,
    examples: example('view 3f2a91c0'),
    async run(invocation, _, [reference]) {
      const row = await rowNamed(invocation, reference);
      const facts = sheet.columns.map(({ title, kind, value }) => ({
        label: title,
        kind,
        value: kind ? (value(row) as number | null) : String(value(row) ?? ''),
      }));
      await invocation.printer.one(row, columnsOf(sheet), [{ label: 'ID', value: row.id }, ...facts]);
    },
  };
  const verbOf = ({
    verb,
    summary,
    inputs = [],
    alone,
    question,
    preview,
    reads,
    run,
    example: shown,
  }: Action<Row>): Verb<Flags> => ({
    usage: usage(
      verb,
      ...(alone ? [] : [`<${thing}>`]),
      ...inputs.flatMap(({ id, kind }) => (kind === 'argument' ? `<${kebab(id)}>` : [])),
    ),
    summary,
    details: inputs
      .flatMap(({ kind, label, variable }) =>
        kind === 'secret' ? `${label}: from ${variable ? `${variable}, ` : ''}a masked prompt or standard input.` : [],
      )
      .join(' '),
    options: [
      ...optionsFor(inputs),
      ...(preview ? [option('--dry-run', 'show what it would have done, and change nothing')] : []),
      ...(question ? [yesOption()] : []),
    ],
    prints: true,
    examples: example(verb, shown),
    async run(invocation, flags, args) {
      if (question) invocation.requireConsent(Boolean(flags.yes));
      const row = (alone ? undefined : await rowNamed(invocation, args[0])) as Row;
      if (question)
        await invocation.confirm(t(question, { name: row?.name ?? shortId(row?.id ?? '') }), Boolean(flags.yes));
      const doing = {
        client: await invocation.client(),
        row,
        values: await valuesIn(invocation, inputs, flags, args.slice(alone ? 0 : 1)),
      };
      await report(invocation, await (flags.dryRun && preview ? preview : run)(doing), !reads && !flags.dryRun);
    },
  });
  return [list, view, ...sheet.actions.map(verbOf)];
}
