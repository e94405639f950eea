import type { Command } from 'commander';

export interface Entry {
  readonly word: string;
  readonly description: string;
}

/** One command, as a shell needs to know it. */
export interface Outline {
  /** Its words after `handrail`, joined by spaces. */
  readonly path: string;
  readonly subcommands: readonly Entry[];
  readonly flags: readonly Entry[];
  /** The flags that take a value. */
  readonly valued: readonly string[];
}

export function outlinesOf(command: Command, path: readonly string[] = []): Outline[] {
  const own = {
    path: path.join(' '),
    subcommands: command.commands.map((child) => ({
      word: child.name(),
      description: child.summary() || child.description(),
    })),
    flags: [...command.options, { long: '--help', description: 'show help' }].map(({ long = '', description }) => ({
      word: long,
      description,
    })),
    valued: command.options.flatMap(({ required, long = '' }) => (required ? [long] : [])),
  };
  return [own, ...command.commands.flatMap((child) => outlinesOf(child, [...path, child.name()]))];
}
