import { readdirSync } from 'node:fs';
import type { KeyTable } from '../../src/tui/keys/bindings.ts';
import { code, GENERATED, table } from './markdown.ts';

const TUI = new URL('../../src/tui/', import.meta.url);

/** Every table in a `keys.ts`: the shell's first, the widgets' last. */
export async function keyTables(): Promise<KeyTable[]> {
  const rank = (path: string) => (path.startsWith('shell') ? 0 : path.startsWith('widgets') ? 2 : 1);
  const files = readdirSync(TUI, { recursive: true, encoding: 'utf8' }).filter((path) => /[\\/]keys\.ts$/.test(path));
  const tables: KeyTable[] = [];
  for (const path of files.sort().sort((a, b) => rank(a) - rank(b))) {
    const exported = Object.values<KeyTable>(await import(new URL(path, TUI).href));
    tables.push(...exported.sort((a, b) => a.title.localeCompare(b.title, 'en')));
  }
  return tables;
}

export async function keysPage(): Promise<string> {
  const sections = (await keyTables()).map(({ title, bindings }) => {
    const rows = Object.values(bindings).map(({ keys, label }) => [keys.map(code).join(' '), label]);
    return `## ${title}\n\n${table(['Keys', 'Action'], rows)}`;
  });
  const intro =
    'In a text field, letters type, and the readline keys work: `ctrl+a` `ctrl+e` `ctrl+b` `ctrl+f` `alt+b` `alt+f` move; ' +
    '`ctrl+w` `ctrl+u` `ctrl+k` `ctrl+d` `alt+d` delete.';
  return `${['# Keys', GENERATED, intro, ...sections].join('\n\n')}\n`;
}
