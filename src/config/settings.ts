import { join } from 'node:path';
import { type Environment, type Folders, foldersOf } from './paths.ts';
import { readSaved } from './saved-file.ts';
import { SettingsError } from './settings-error.ts';

export interface Setting {
  readonly about: string;
  readonly kind?: 'address' | 'path' | 'secret' | 'switch' | 'days' | 'prices';
}

const weights = (what: string): Setting => ({ about: `folder of the local model for ${what}`, kind: 'path' });

/** What `handrail config set` keeps for this machine. The variable HANDRAIL_LLM_URL wins over `llm.url`, and so on. */
export const SETTINGS = {
  lang: { about: 'language of the screens: en, es or ja' },
  retention: { about: 'how long serve keeps inferences, such as 90d', kind: 'days' },
  prices: { about: "models' prices for a million tokens in and out, such as gpt-4o=2.5/10", kind: 'prices' },
  'llm.url': { about: 'base address of an OpenAI-compatible endpoint', kind: 'address' },
  'llm.model': { about: "name of the endpoint's model" },
  'llm.key': { about: "the endpoint's API key", kind: 'secret' },
  'llm.judge': { about: 'off keeps the endpoint from judging rules', kind: 'switch' },
  'llm.allow-http': { about: 'on sends the key over plain http beyond this machine', kind: 'switch' },
  'llm.ca-file': { about: "a private authority for the endpoint's certificate", kind: 'path' },
  'weights.pii': weights('names and places'),
  'weights.toxicity': weights('toxicity'),
  'weights.injection': weights('prompt injection'),
  'weights.entailment': weights('hallucination'),
  'weights.embeddings': weights('sensitive data and document search'),
  'weights.chat': weights('chat'),
  'weights.standard': weights('toxicity, injection, topics, sensitive data and document search'),
} satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];
export type Settings = Readonly<Partial<Record<SettingName, string>>>;

export const settingsFile = (folders: Folders): string => join(folders.config, 'settings.json');

export const variableOf = (name: SettingName): string => `HANDRAIL_${name.toUpperCase().replace(/\W/g, '_')}`;

export const isOn = (value: string | undefined, otherwise: boolean): boolean =>
  value === undefined ? otherwise : !/^(off|false|no|0)$/i.test(value);

export function readSettings(env: Environment): Settings {
  const saved = readSaved(settingsFile(foldersOf(env))) ?? {};
  // A stored key goes only to the address that it was stored for.
  if (env.HANDRAIL_LLM_URL && env.HANDRAIL_LLM_URL !== saved['llm.url']) saved['llm.key'] = undefined;
  const entries = SETTING_NAMES.map((name) => [name, env[variableOf(name)] || saved[name]]);
  return Object.fromEntries(entries.flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])));
}

/** The setting, else the locale. Damaged settings are reported by what needs them more. */
export function languageIn(env: Environment): string {
  let chosen: string | undefined;
  try {
    chosen = readSettings(env).lang;
  } catch {}
  return chosen || env.LC_ALL || env.LC_MESSAGES || env.LANG || 'en';
}

export function daysIn(name: SettingName, text: string): number {
  if (/^[1-9]\d{0,4}d$/.test(text)) return Number.parseInt(text, 10);
  throw new SettingsError(`${name} is a number of days, such as 90d.`);
}
