import { NotFoundError } from '../../client/errors.ts';
import { saveSettings } from '../../config/save-settings.ts';
import {
  readSettings,
  SETTING_NAMES,
  SETTINGS,
  type Setting,
  type SettingName,
  variableOf,
} from '../../config/settings.ts';
import { InputError } from '../../errors/input-error.ts';
import { quoted } from '../../text/clean.ts';
import type { Invocation } from '../invocation.ts';
import type { Column } from '../output/columns.ts';
import type { Verb } from '../verb.ts';

/** `llm.url`, `llm-url` and HANDRAIL_LLM_URL are one setting. */
function settingNamed(typed: string): SettingName {
  const wanted = `HANDRAIL_${typed
    .toUpperCase()
    .replace(/\W/g, '_')
    .replace(/^HANDRAIL_/, '')}`;
  const name = SETTING_NAMES.find((each) => variableOf(each) === wanted);
  if (name) return name;
  throw new InputError(`There is no setting ${quoted(typed)}. Choose from: ${SETTING_NAMES.join(', ')}.`);
}

const isSecret = (name: SettingName) => (SETTINGS[name] as Setting).kind === 'secret';

function rowOf({ factory: { env } }: Invocation, name: SettingName) {
  const value = readSettings(env)[name];
  const source = value === undefined ? null : env[variableOf(name)] ? variableOf(name) : 'file';
  return {
    name,
    value: value === undefined ? null : isSecret(name) ? '***' : value,
    source,
    about: SETTINGS[name].about,
  };
}

const COLUMNS: Column<ReturnType<typeof rowOf>>[] = [
  { name: 'name', value: (row) => row.name },
  { name: 'value', value: (row) => row.value },
  { name: 'source', value: (row) => row.source },
  { name: 'about', value: (row) => row.about },
];

const list: Verb<object> = {
  usage: 'list',
  aliases: ['ls'],
  summary: 'List the settings, with secrets hidden',
  prints: true,
  examples: ['handrail config list'],
  run: (invocation) =>
    invocation.printer.list(
      SETTING_NAMES.map((name) => rowOf(invocation, name)),
      { columns: COLUMNS },
    ),
};

const get: Verb<object> = {
  usage: 'get <setting>',
  summary: "Print a setting's value; exit 1 if it has none",
  prints: true,
  examples: ['handrail config get llm.url'],
  async run(invocation, _, [typed = '']) {
    const row = rowOf(invocation, settingNamed(typed));
    if (row.value === null) throw new NotFoundError(`${row.name} is not set.`);
    const { printer } = invocation;
    await (printer.format === 'table' ? printer.write(printer.forReader(`${row.value}\n`)) : printer.one(row, COLUMNS));
  },
};

async function change(invocation: Invocation, name: SettingName, value: string | undefined): Promise<void> {
  const { folders, env } = invocation.factory;
  const dropped = await saveSettings(folders, { [name]: value });
  invocation.note(`${value === undefined ? 'Cleared' : 'Set'} ${name} on this machine.`);
  if (name === 'retention') invocation.note('A service that is running reads it when it next starts.');
  if (dropped) invocation.note('llm.key was for the old address, and is cleared.');
  if (env[variableOf(name)]) invocation.note(`${variableOf(name)} is set, and wins over it.`);
}

const set: Verb<object> = {
  usage: 'set <setting> [value]',
  summary: 'Change a setting of this machine',
  details: 'llm.key takes no value here: it is read from standard input, or asked for.',
  examples: ['handrail config set llm.url http://localhost:11434/v1', 'handrail config set llm.key < key.txt'],
  async run(invocation, _, [typed = '', value]) {
    const name = settingNamed(typed);
    if (!isSecret(name)) return change(invocation, name, await invocation.text(value ?? ''));
    if (value !== undefined && value !== '-')
      throw new InputError(
        `Other users can read a command line. Leave the value out, and give ${name} on standard input.`,
      );
    return change(invocation, name, await invocation.secret(name));
  },
};

const unset: Verb<object> = {
  usage: 'unset <setting>',
  summary: 'Clear a setting',
  examples: ['handrail config unset llm.url'],
  run: (invocation, _, [typed = '']) => change(invocation, settingNamed(typed), undefined),
};

export const verbs = [list, get, set, unset];
