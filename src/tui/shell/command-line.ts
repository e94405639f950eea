import type { Target } from '../../config/target.ts';
import { shellWord } from '../../text/shell-words.ts';

export type CommandFlags = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

/** The command that does what a screen shows, against the same service. */
export function commandLine(target: Target, words: readonly string[], flags: CommandFlags): string {
  const where = target.kind === 'remote' && target.name === target.url ? { url: target.url } : { profile: target.name };
  const given = Object.entries({ ...flags, ...where }).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value === true ? [`--${name}`] : value ? [`--${name}`, String(value)] : [])),
  );
  return ['handrail', ...words, ...given].map(shellWord).join(' ');
}
