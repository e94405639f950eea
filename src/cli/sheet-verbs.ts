import type { Option } from 'commander';
import { shortId } from '../api/ids.ts';
import { saveProject } from '../config/projects.ts';
import { type AnyValues, type Input, type Inputs, readItems, readValue } from '../sheets/inputs.ts';
import type { Action, Named, Outcome, Sheet } from '../sheets/sheet.ts';
import { cleanField } from '../text/clean.ts';
import { t } from '../text/translate.ts';
import { pick } from '../workflows/naming.ts';
import type { Invocation } from './invocation.ts';
import { printReport } from './monitoring/printing.ts';
import { choice, type LimitFlags, limitOptions, option, repeatable, yesOption } from './options.ts';
import type { Column } from './output/columns.ts';
import type { Verb } from './verb.ts';

type Flags = Record<string, string | string[] | boolean | undefined>;

const kebab = (id: string) => id.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function optionsOfInput(id: string, { label, hint, usual, kind, argument, options, required, when }: Input): Option[] {
  if (argument || kind === 'secret') return [];
  const name = kebab(id);
  const about = hint ?? label.replace(/^[A-Z](?=[a-z-])/, (first) => first.toLowerCase());
  const help = usual === undefined ? about : `${about} (default: ${usual})`;
  if (kind === 'switch') return [option(`--${name}`, help), option(`--no-${name}`, '').hideHelp()];
  const declare = kind === 'list' ? repeatable : option;
  const declared = declare(`--${name} <${name}>`, help).makeOptionMandatory(Boolean(required && !when));
  return [options ? choice(declared, options.filter(Boolean)) : declared];
}

const optionsFor = (inputs: Inputs = {}) => Object.entries(inputs).flatMap(([id, input]) => optionsOfInput(id, input));

async function valuesIn(
  invocation: Invocation,
  inputs: Inputs,
  flags: Flags,
  args: readonly string[],
): Promise<AnyValues> {
  const values: Record<string, unknown> = {};
  const texts: Record<string, string | undefined> = {};
  const unreadArguments = [...args];
  let pipedLines: string[] | undefined;
  async function askForSecret({
    label,
    terminalOnly,
    manyLines,
    environmentVariable = '',
    when,
  }: Input): Promise<string | undefined> {
    if (when && !when(texts)) return undefined;
    const { env, stdin } = invocation.factory;
    if (env[environmentVariable] !== undefined) return env[environmentVariable];
    if (stdin.isTTY) return invocation.secret(label);
    pipedLines ??= (await invocation.text('-')).split(/\r?\n/);
    if (manyLines) return pipedLines.splice(0).join('\n');
    return terminalOnly ? undefined : pipedLines.shift();
  }
  for (const [id, input] of Object.entries(inputs)) {
    const given = input.argument ? unreadArguments.shift() : flags[id];
    if (typeof given === 'boolean') values[id] = given;
    else if (Array.isArray(given))
      values[id] = readItems(
        input,
        given.flatMap((text) => text.split('\n')),
      );
    else {
      texts[id] = input.kind === 'secret' ? await askForSecret(input) : given;
      values[id] = readValue(input, texts[id]);
    }
  }
  return values;
}

async function report(
  invocation: Invocation,
  { message, warnings = [], data, table, secret, failure, project }: Outcome,
  changed: boolean,
): Promise<void> {
  const { printer } = invocation;
  if (table) await printReport(invocation, data, table);
  else if (printer.format === 'json') await printer.json(data ?? null);
  else if (printer.format.startsWith('json')) await printer.list([data ?? []].flat(), { columns: [] });
  else if (secret) await printer.write(`${cleanField(secret)}\n`);
  if (project) await saveProject(invocation.factory.folders, invocation.target, project);
  if (message && !failure) invocation[changed ? 'changed' : 'note'](message);
  for (const warning of warnings) invocation.note(cleanField(`Warning: ${warning}`));
  if (failure) throw new Error(failure);
  if (message && secret) invocation.note('The secret is shown only this once.');
}

export const columnsOf = <Row extends Named>({ noun, columns }: Sheet<Row>): Column<Row>[] => [
  { name: 'id', kind: 'id', dataOnly: ['role', 'usage'].includes(noun), value: ({ id }) => id },
  ...columns.map(({ name, kind, width, value }) => ({ name, kind, value, dataOnly: width === undefined })),
];

const usageIn = (noun: string, ...words: string[]) => [...noun.split(' ').slice(1), ...words].join(' ');
const exampleIn = (noun: string, ...words: string[]): [string] => [['handrail', noun, ...words].join(' ').trim()];

async function rowNamed<Row extends Named>(
  invocation: Invocation,
  { list, singleRow, alias, noun }: Sheet<Row>,
  reference = '',
): Promise<Row> {
  const rows = await list(await invocation.client(), {});
  return (
    rows.find((row) => singleRow || alias?.(row) === reference) ??
    pick(noun, reference, rows, `See: handrail ${noun} list`)
  );
}

const argumentFor = <Row extends Named>({ singleRow, noun }: Sheet<Row>) =>
  singleRow ? [] : [`<${noun.replace(' ', '-')}>`];

/** An action as a command. One that needs no row needs no sheet either. */
export function verbOf<Row extends Named | undefined>(
  noun: string,
  action: Action<Row>,
  sheet?: Sheet<NonNullable<Row>>,
): Verb<Flags> {
  const { verb, summary, inputs = {}, needsNoRow, question, preview, readOnly, run, example } = action;
  const rowArgument = sheet && !needsNoRow ? argumentFor(sheet) : [];
  const inputArguments = Object.entries(inputs)
    .filter(([, { argument }]) => argument)
    .map(([id, { required }]) => (required ? `<${kebab(id)}>` : `[${kebab(id)}]`));
  const secrets = Object.values(inputs)
    .filter(({ kind, terminalOnly }) => kind === 'secret' && !terminalOnly)
    .map(({ label, environmentVariable }) => (environmentVariable ? `${label} (or ${environmentVariable})` : label));
  const perSecret = secrets.length > 1 ? ' a line each' : '';
  return {
    usage: usageIn(noun, verb, ...rowArgument, ...inputArguments),
    summary,
    details:
      secrets.length > 0 ? `Asked for, or read from standard input${perSecret}: ${secrets.join(', ')}.` : undefined,
    options: [
      ...optionsFor(inputs),
      ...(preview ? [option('--dry-run', 'show what it would have done, and change nothing')] : []),
      ...(question ? [yesOption()] : []),
    ],
    prints: true,
    examples: exampleIn(noun, verb, example),
    async run(invocation, flags, args) {
      if (question) invocation.requireConsent(Boolean(flags.yes));
      const row = (sheet && !needsNoRow ? await rowNamed(invocation, sheet, args[0]) : undefined) as Row;
      if (question)
        await invocation.confirm(t(question, { name: row?.name ?? shortId(row?.id ?? '') }), Boolean(flags.yes));
      const context = {
        client: await invocation.client(),
        row,
        values: await valuesIn(invocation, inputs, flags, args.slice(rowArgument.length)),
      };
      const perform = flags.dryRun && preview ? preview : run;
      await report(invocation, await perform(context), !readOnly && !flags.dryRun);
    },
  };
}

/** A sheet's commands: `list`, `view` and its actions. */
export function verbsOf<Row extends Named>(sheet: Sheet<Row>): Verb<never>[] {
  const { noun, singleRow } = sheet;
  const list: Verb<Flags & LimitFlags> = {
    usage: usageIn(noun, 'list'),
    aliases: ['ls'],
    summary: sheet.summary,
    options: [...optionsFor(sheet.filters), ...limitOptions()],
    prints: true,
    examples: exampleIn(noun, 'list --json'),
    async run(invocation, flags) {
      const rows = await sheet.list(
        await invocation.client(),
        await valuesIn(invocation, sheet.filters ?? {}, flags, []),
        undefined,
        // One more than is printed tells whether there are more.
        flags.all ? undefined : flags.limit + 1,
      );
      await invocation.printer.list(rows, { columns: columnsOf(sheet), limit: flags, empty: `${sheet.empty}.` });
    },
  };
  const view: Verb<Flags> = {
    usage: usageIn(noun, 'view', ...argumentFor(sheet)),
    aliases: singleRow ? ['list'] : [],
    summary: singleRow ? sheet.summary : 'Show one in full',
    prints: true,
    examples: exampleIn(noun, 'view', singleRow ? '' : 'ID'),
    async run(invocation, _, [reference]) {
      const row = await rowNamed(invocation, sheet, reference);
      const facts = sheet.columns.map(({ title, kind, value }) => ({
        label: title,
        kind,
        value: kind ? (value(row) as number | null) : String(value(row) ?? ''),
      }));
      await invocation.printer.one(row, columnsOf(sheet), [{ label: 'ID', value: row.id }, ...facts]);
    },
  };
  return [...(singleRow ? [] : [list]), view, ...sheet.actions.map((action) => verbOf(noun, action, sheet))];
}
