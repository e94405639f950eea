import type { Option } from 'commander';
import { type Profile, readProfiles } from '../../config/profiles.ts';
import { InputError } from '../../errors/input-error.ts';
import { makeCurrent, saveProfile } from '../../profiles/saved-profiles.ts';
import { quoted } from '../../text/clean.ts';
import {
  addProfile,
  type ListedProfile,
  listProfiles,
  removeProfile,
  savedTarget,
} from '../../workflows/account/profiles.ts';
import { option, wholeNumber, yesOption } from '../options.ts';
import type { Column } from '../output/columns.ts';
import type { Verb } from '../verb.ts';
import { type ProviderFlags, providerOptions, withProvider } from './provider-flags.ts';

const COLUMNS: Column<ListedProfile>[] = [
  { name: 'name', value: (profile) => profile.name },
  { name: 'url', value: (profile) => profile.url ?? 'embedded' },
  { name: 'credential', value: (profile) => profile.credential },
  {
    name: 'state',
    value: (profile) => [profile.current && 'current', profile.read_only && 'read-only'].filter(Boolean).join(','),
  },
];

const list: Verb<object> = {
  usage: 'list',
  aliases: ['ls'],
  summary: 'List the profiles',
  prints: true,
  examples: ['handrail profile list'],
  run: ({ printer, factory }) => printer.list(listProfiles(factory.folders), { columns: COLUMNS }),
};

type EngineFlags = Pick<Profile, 'modelRules' | 'ruleCacheSeconds'>;

const engineOptions = (): Option[] => [
  option(
    '--model-rules <count>',
    "an Arthur engine's cap on a task's model rules (default: its own setting, else 3)",
  ).argParser(wholeNumber(0, 9999)),
  option(
    '--rule-cache-seconds <seconds>',
    "how long an Arthur engine remembers a task's rules (default: 60)",
  ).argParser(wholeNumber(0, 9999)),
];

const withEngine = (profile: Profile, flags: EngineFlags): Profile => ({
  ...profile,
  modelRules: flags.modelRules ?? profile.modelRules,
  ruleCacheSeconds: flags.ruleCacheSeconds ?? profile.ruleCacheSeconds,
});

const add: Verb<ProviderFlags & EngineFlags & { ifNotExists?: boolean }> = {
  usage: 'add <name> [url]',
  summary: 'Save a server under a name',
  details: 'The profile keeps --ca-file, --allow-http and --read-only too.',
  options: [
    ...providerOptions(),
    ...engineOptions(),
    option('--if-not-exists', 'succeed if this server already has this name'),
  ],
  prints: true,
  examples: ['handrail profile add prod --url https://guardrails.example.com --read-only'],
  async run(invocation, flags, [name = '', url = invocation.flags.url]) {
    const { folders } = invocation.factory;
    if (url === undefined) throw new InputError("Give the server's address with --url.");
    if (flags.ifNotExists && readProfiles(folders).saved.get(name)?.url === url.replace(/\/+$/, '')) {
      invocation.note(`The profile ${name} already exists.`);
    } else {
      const { caFile, allowHttp, readOnly } = invocation.flags;
      const target = await addProfile(
        folders,
        name,
        withEngine(withProvider({ url, caFile, allowHttp, readOnly }, flags), flags),
      );
      invocation.note(
        `Added the profile ${name} for ${target.url}. Sign in with: handrail auth login --profile ${name}`,
      );
    }
    const added = listProfiles(folders).find((profile) => profile.name === name);
    if (added && invocation.printer.format !== 'table') await invocation.printer.one(added, COLUMNS);
  },
};

const edit: Verb<ProviderFlags & EngineFlags> = {
  usage: 'edit <profile>',
  summary: "Change how a profile signs in, or what it knows of an Arthur engine's settings",
  options: [...providerOptions(), ...engineOptions()],
  examples: ['handrail profile edit prod --model-rules 5 --rule-cache-seconds 10'],
  async run(invocation, flags, [name = '']) {
    const { folders } = invocation.factory;
    await saveProfile(folders, name, withEngine(withProvider(savedTarget(folders, name), flags), flags));
    invocation.note(`Saved the profile ${name}.`);
  },
};

const use: Verb<object> = {
  usage: 'use <profile>',
  summary: 'Make a profile the current one',
  examples: ['handrail profile use prod', 'handrail profile use local'],
  async run(invocation, _, [name = '']) {
    const { folders, env } = invocation.factory;
    await makeCurrent(folders, name);
    invocation.note(`The current profile is ${name}.`);
    const winner = ['HANDRAIL_URL', 'HANDRAIL_PROFILE'].find((variable) => variable in env);
    if (winner) invocation.note(`${winner} is set, and wins over it.`);
  },
};

const remove: Verb<{ yes?: boolean }> = {
  usage: 'remove <profile>',
  aliases: ['delete', 'rm'],
  summary: 'Sign out of a profile and forget it',
  options: [yesOption()],
  examples: ['handrail profile remove staging --yes'],
  async run(invocation, { yes }, [name = '']) {
    const { factory } = invocation;
    const target = savedTarget(factory.folders, name);
    await invocation.confirm(`Sign out of ${quoted(name)} (${target.url}) and forget it?`, yes);
    const warning = await removeProfile(factory, target);
    invocation.note(`Removed the profile ${name}. The current profile is ${readProfiles(factory.folders).current}.`);
    if (warning) invocation.note(warning);
  },
};

export const verbs = [list, add, edit, use, remove];
