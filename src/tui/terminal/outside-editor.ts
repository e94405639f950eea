import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Environment } from '../../config/paths.ts';
import { shellWord } from '../../text/shell-words.ts';
import type { Terminal } from './terminal.ts';

/** Lends the terminal to the user's editor, and gives the text that they saved. */
export function editOutside(terminal: Terminal, env: Environment, text: string): string {
  const windows = process.platform === 'win32';
  const editor = env.VISUAL || env.EDITOR || (windows ? 'notepad' : 'vi');
  const folder = mkdtempSync(join(tmpdir(), 'handrail-'));
  const path = join(folder, 'message.md');
  try {
    writeFileSync(path, text);
    terminal.leave();
    const { status } = spawnSync(`${editor} ${windows ? `"${path}"` : shellWord(path)}`, {
      shell: true,
      stdio: 'inherit',
      env,
    });
    if (status !== 0) throw new Error(`${editor} ended with ${status ?? 'a signal'}.`);
    return readFileSync(path, 'utf8').replace(/\r\n?/g, '\n').replace(/\n$/, '');
  } finally {
    terminal.resume();
    rmSync(folder, { recursive: true, force: true });
  }
}
