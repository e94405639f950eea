import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandTree } from '../../src/cli/tree.ts';
import { ROOT } from '../support/program.ts';

const SOURCES = readdirSync(`${ROOT}src`, { recursive: true, encoding: 'utf8' }).filter((path) => /\.tsx?$/.test(path));

/** What follows the program's name, up to the end of its string, its sentence or its shell command. */
const ADVICE = /(?<![\w/.@-])handrail ([a-z].*?)(?=[`'|<>;]|[.,)] | {2}|$)/gm;
// The vault derives its keys with a label that begins like a command.
const NO_COMMAND = 'service/vault.ts';

/** The first word or flag that the command line does not know. Arguments and values pass. */
function unknownIn(root, line: string): string | undefined {
  const words = line.split(' ');
  let command = root;
  while (command.commands.length > 0 && /^[a-z][a-z-]*$/.test(words[0] ?? '')) {
    const next = command.commands.find((each) => [each.name(), ...each.aliases()].includes(words[0]));
    if (!next && command.registeredArguments.length > 0) break;
    if (!next) return words[0];
    command = next;
    words.shift();
  }
  const flags = ['--help'];
  for (let each = command; each; each = each.parent) flags.push(...each.options.map(({ long }) => long));
  return words.find((word) => /^--[a-z][a-z-]*$/.test(word) && !flags.includes(word));
}

test('every command that a message or an example names exists, with its flags', async () => {
  const root = await commandTree(
    async () => {},
    () => {},
  ).growAll();
  expect([unknownIn(root, 'model interpret m'), unknownIn(root, 'task list --nope')]).toEqual(['interpret', '--nope']);
  const lines = SOURCES.filter((path) => path !== NO_COMMAND).flatMap((path) =>
    [...readFileSync(`${ROOT}src/${path}`, 'utf8').matchAll(ADVICE)].map(([, line]) => ({ path, line })),
  );
  expect(lines.length).toBeGreaterThan(150);
  expect(lines.filter(({ line }) => unknownIn(root, line))).toEqual([]);
});
