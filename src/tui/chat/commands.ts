import { truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { t } from '../../text/translate.ts';
import type { Handlers } from '../keys/bindings.ts';
import { CHAT_KEYS } from './keys.ts';

type Action = keyof typeof CHAT_KEYS.bindings;

/** What the screen's keys do, for somebody whose keys go into the input. */
const COMMANDS: Readonly<Record<string, Action>> = {
  '/clear': 'clear',
  '/task': 'task',
  '/model': 'model',
  '/open': 'conversations',
  '/upload': 'upload',
  '/documents': 'sidebar',
  '/copy': 'command',
};

interface Command {
  readonly name: string;
  readonly label: string;
  run(): void;
}

/** The commands that can run now and start with what has been typed. Any other text is a message. */
export function commandsFor(typed: string, handlers: Handlers<Action>): Command[] {
  if (!typed.startsWith('/')) return [];
  return Object.entries(COMMANDS).flatMap(([name, action]) => {
    const run = handlers[action];
    return run && name.startsWith(typed.trimEnd()) ? { name, label: t(CHAT_KEYS.bindings[action].label), run } : [];
  });
}

/** Enter runs the first. */
export const commandLines = (commands: readonly Command[], width: number): string[] =>
  commands.map(({ name, label }, index) => {
    const paint = index === 0 ? theme.primary : theme.muted;
    return truncate(`  ${paint(name.padEnd(12))}${theme.muted(label)}`, width);
  });
