import type { Command, Option } from 'commander';
import { listApiKeys } from '../../api/account/account.ts';
import { listGroups, listMembers } from '../../api/account/members.ts';
import { listProjects, listWorkspaces } from '../../api/account/organisations.ts';
import { listAlertRules } from '../../api/alerts/alerts.ts';
import { listChannels } from '../../api/alerts/channels.ts';
import { listDocuments } from '../../api/chat/documents.ts';
import { listConnectors, listDatasets } from '../../api/connectors/connectors.ts';
import { listDataPlanes } from '../../api/connectors/data-planes.ts';
import { listDefaultRules } from '../../api/tasks/rules.ts';
import type { Client } from '../../client/client.ts';
import { allTasks } from '../../client/tasks.ts';
import { profileNames, readProfiles } from '../../config/profiles.ts';
import { SETTING_NAMES } from '../../config/settings.ts';
import { chooseTarget } from '../../config/target.ts';
import type { Factory } from '../../factory/factory.ts';
import { cleanField } from '../../text/clean.ts';
import { typedWords } from '../../text/shell-words.ts';
import { allSuites, findSuite, runsIn } from '../../workflows/bench/suites.ts';
import { allModels } from '../../workflows/monitoring/models.ts';
import { findTask } from '../../workflows/tasks/find-task.ts';
import { PURPOSE_NAMES } from '../machine/weights.ts';
import { SCRIPTS } from './scripts.ts';

// A Tab that waits for a slow server is worse than one that offers nothing.
const PATIENCE_MS = 2000;

const FIXED: Record<string, readonly string[]> = {
  setting: SETTING_NAMES,
  purpose: PURPOSE_NAMES,
  shell: Object.keys(SCRIPTS),
  method: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
  location: [
    '/chat',
    '/admin/inference-deep-dive',
    '/admin/tasks',
    '/bench',
    '/models',
    '/alerts',
    '/account',
    '/organisation',
  ],
};

interface Position {
  readonly command: Command;
  readonly flags: Record<string, string | true>;
  readonly args: readonly string[];
  /** The option whose value is being typed. */
  readonly option?: Option;
}

function positionAfter(root: Command, words: readonly string[]): Position {
  let command = root;
  let option: Option | undefined;
  const flags: Position['flags'] = {};
  const args: string[] = [];
  for (const word of words) {
    const flag = command.options.find(({ long, short }) => [long, short].includes(word.split('=')[0]));
    const child = command.commands.find((each) => [each.name(), ...each.aliases()].includes(word));
    if (option) [flags[option.attributeName()], option] = [word, undefined];
    else if (flag?.required && !word.includes('=')) option = flag;
    else if (flag) flags[flag.attributeName()] = flag.required ? word.slice(word.indexOf('=') + 1) : true;
    else if (child) command = child;
    else args.push(word);
  }
  return { command, flags, args, option };
}

/** What is being typed, by the name of its placeholder: `task`, `rule`, `file` and so on. */
function wantedAt({ command, flags, args, option }: Position): string | undefined {
  if (!option) return command.registeredArguments[args.length + (flags.default ? 1 : 0)]?.name();
  return ['profile', 'rule'].includes(option.name()) ? option.name() : /<(\w+)>/.exec(option.flags)?.[1];
}

const LISTS = {
  'alert-rule': listAlertRules,
  'alert-channel': listChannels,
  channel: listChannels,
  connector: listConnectors,
  'data-plane': listDataPlanes,
  dataset: listDatasets,
  project: listProjects,
  workspace: listWorkspaces,
  member: listMembers,
  group: listGroups,
};

async function namesFrom(client: Client, wanted: string, { command, flags, args }: Position): Promise<string[]> {
  if (wanted === 'key') return (await client.call(listApiKeys, {})).map((key) => key.description ?? key.id);
  if (wanted in LISTS) return (await client.call(LISTS[wanted as keyof typeof LISTS], {})).map(({ name }) => name);
  if (wanted === 'doc') return (await client.call(listDocuments, {})).map(({ name }) => name);
  if (wanted === 'suite') return (await allSuites(client)).map(({ name }) => name);
  if (wanted === 'model') return (await allModels(client)).map(({ name }) => name);
  if (wanted === 'run') return (await runsIn(client, await findSuite(client, args[0] ?? ''))).map(({ name }) => name);
  const tasks = () => allTasks(client, { only_archived: command.name() === 'restore' });
  if (wanted === 'task') return (await tasks()).map(({ name }) => name);
  if (flags.default) return (await client.call(listDefaultRules, {})).map(({ name }) => name);
  const task = args[0] ?? flags.task;
  const holders = typeof task === 'string' ? [await findTask(client, task)] : await tasks();
  return holders.flatMap(({ rules }) => rules.map(({ name }) => name));
}

async function candidatesAt(factory: Factory, position: Position): Promise<readonly string[]> {
  const wanted = wantedAt(position) ?? '';
  if (wanted === 'profile') return profileNames(readProfiles(factory.folders));
  const known = position.option?.argChoices ?? FIXED[wanted];
  if (known || !['task', 'rule', 'key', 'doc', 'suite', 'run', 'model', ...Object.keys(LISTS)].includes(wanted))
    return known ?? [];
  const connection = await factory.connect(chooseTarget(position.flags, factory.env), {
    readOnly: true,
    timeoutMs: PATIENCE_MS,
  });
  try {
    return await namesFrom(connection.client, wanted, position);
  } finally {
    await connection.close();
  }
}

/** Answers a completion script's question about the value at the end of a command line. */
export async function printCandidates(factory: Factory, root: Command, line: string): Promise<void> {
  const words = typedWords(line).slice(1);
  const typed = words.pop() ?? '';
  const position = positionAfter(root, words);
  if (wantedAt(position) === 'file') {
    factory.stdout.write(':files\n');
    return;
  }
  // A name with controls in it cannot be typed, and must not reach the terminal.
  const names = (await candidatesAt(factory, position)).filter(
    (name) => name.startsWith(typed) && cleanField(name) === name,
  );
  factory.stdout.write([...new Set(names)].map((name) => `${name}\n`).join(''));
}
