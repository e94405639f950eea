import { readFileSync } from 'node:fs';
import { SettingsError } from './settings-error.ts';

export class DamagedError extends SettingsError {
  constructor(problem: string, advice = 'To put back what was last saved, run: handrail doctor --fix') {
    super(`${problem} ${advice}`);
  }
}

/** The object in one of our own JSON files, or undefined where there is no file. */
export function readSaved(path: string, advice?: string): Record<string, unknown> | undefined {
  let saved: unknown;
  try {
    saved = JSON.parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, ''));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    if (code) throw new SettingsError(`Cannot read ${path} (${code}).`);
  }
  // The parser's message is left out: it quotes the file, which may hold a secret.
  if (typeof saved !== 'object' || saved === null) throw new DamagedError(`${path} is damaged.`, advice);
  return saved as Record<string, unknown>;
}
