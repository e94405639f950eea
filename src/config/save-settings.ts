import { basename, dirname, resolve } from 'node:path';
import Conf from 'conf';
import { baseUrlOf } from './address.ts';
import { changeFile, spareOf, writeFailure } from './locked-file.ts';
import type { Folders } from './paths.ts';
import { pricesIn } from './prices.ts';
import { readSaved } from './saved-file.ts';
import { daysIn, SETTINGS, type Setting, type SettingName, settingsFile } from './settings.ts';
import { SettingsError } from './settings-error.ts';

function understood(name: SettingName, typed: string): string {
  const { kind }: Setting = SETTINGS[name];
  const value = typed.trim();
  if (value === '') throw new SettingsError(`${name} must not be empty. To clear it: handrail config unset ${name}`);
  if (kind === 'days') daysIn(name, value);
  if (kind === 'prices') pricesIn(value);
  // Azure's addresses carry their API version as a query.
  if (kind === 'address') return baseUrlOf(value, name) + new URL(value).search;
  if (kind === 'switch' && !/^(on|off|true|false)$/.test(value)) throw new SettingsError(`${name} is on or off.`);
  if (kind === 'secret' && !/^[ -~]+$/.test(value))
    throw new SettingsError(`${name} holds characters that no key has.`);
  return kind === 'path' ? resolve(value) : value;
}

const originOf = (url: unknown) => (URL.canParse(String(url)) ? new URL(String(url)).origin : undefined);

/** The settings are read without conf, which takes longer to load than a whole command may. */
function write(path: string, settings: Record<string, unknown>): void {
  const place = { cwd: dirname(path), configName: basename(path), fileExtension: '', configFileMode: 0o600 };
  try {
    new Conf({ ...place, accessPropertiesByDotNotation: false, clearInvalidConfig: true }).store = settings;
  } catch (error) {
    throw writeFailure(path, error);
  }
}

/** Changes settings together; undefined clears one. Says whether a key was dropped because its endpoint moved. */
export function saveSettings(
  folders: Folders,
  changes: Partial<Record<SettingName, string | undefined>>,
): Promise<boolean> {
  const entries = Object.entries(changes) as [SettingName, string | undefined][];
  const values = Object.fromEntries(
    entries.map(([name, value]) => [name, value === undefined ? value : understood(name, value)]),
  );
  const path = settingsFile(folders);
  return changeFile(path, () => {
    const saved = readSaved(path) ?? {};
    const moved =
      'llm.url' in values && 'llm.url' in saved && originOf(values['llm.url']) !== originOf(saved['llm.url']);
    const settings = { ...saved, ...(moved && { 'llm.key': undefined }), ...values };
    write(path, settings);
    write(spareOf(path), settings);
    return moved && 'llm.key' in saved && !('llm.key' in values);
  });
}
