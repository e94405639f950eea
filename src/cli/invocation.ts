import type { Command } from 'commander';
import type { Client } from '../client/client.ts';
import { trusting } from '../config/database-address.ts';
import { chooseTarget, type Target, titleOf } from '../config/target.ts';
import { adoptTheme } from '../drawing/theme.ts';
import { InputError } from '../errors/input-error.ts';
import type { Connection, Factory } from '../factory/factory.ts';
import type { Reading } from '../formats/source.ts';
import { cleanField, quoted } from '../text/clean.ts';
import { Declined } from './exit.ts';
import type { GlobalFlags, OutputFlags } from './options.ts';
import { Printer } from './output/printer.ts';
import { Progress } from './output/progress.ts';

/** The program's commands. */
export interface Tree {
  readonly root: Command;
  /** Loads every noun, for what describes the whole program. Parsing loads only the noun that it meets. */
  growAll(): Promise<Command>;
}

/** One run of one command: its server, its output and its user. */
export class Invocation {
  readonly printer: Printer;
  readonly progress: Progress;
  private connection: Promise<Connection> | undefined;
  private stdinTaken = false;

  constructor(
    readonly factory: Factory,
    readonly flags: GlobalFlags & OutputFlags & { readonly database?: string },
    readonly tree: Tree,
  ) {
    adoptTheme(factory.env, factory.stdout);
    this.progress = new Progress(() => factory.stderr);
    this.printer = new Printer(factory.stdout, flags, {
      note: (text) => this.note(text),
      beforeWrite: () => this.progress.clear(),
    });
  }

  get target(): Target {
    const { database, url, profile } = this.flags;
    if (database === undefined) return chooseTarget(this.flags, this.factory.env);
    if ((url ?? profile) !== undefined || database.trim() === '')
      throw new InputError('--database takes a file or an address, and goes with neither --url nor --profile.');
    return {
      kind: 'embedded',
      name: 'local',
      database: trusting(database, this.flags.caFile),
      project: this.flags.project,
    };
  }

  /** The server, as messages name it. */
  get place(): string {
    return titleOf(this.target);
  }

  /** The first call chooses the target. */
  connect(target?: Target): Promise<Connection> {
    const log = this.flags.verbose ? (line: string) => this.note(line) : undefined;
    this.connection ??= this.factory.connect(target ?? this.target, { readOnly: this.flags.readOnly, log });
    return this.connection;
  }

  async client(): Promise<Client> {
    return (await this.connect()).client;
  }

  note(text: string): void {
    this.progress.clear();
    this.factory.stderr.write(`${cleanField(text)}\n`);
  }

  /** Reports a change, with the server that it was made on. */
  changed(what: string): void {
    this.note(`${what} on ${this.place}.`);
  }

  /** What reading a file takes. Standard input, for `-`, can be read only once. */
  reading(path: string): Reading {
    if (path === '-' && this.stdinTaken) throw new InputError('Only one option can read standard input (-).');
    this.stdinTaken ||= path === '-';
    return this.factory;
  }

  /** The text of a file, or of standard input for `-`. */
  async readFile(path: string): Promise<string> {
    return (await import('../formats/source.ts')).readText(path, this.reading(path));
  }

  /** Names the columns of a file that the command leaves unread. */
  noteUnread(columns: readonly string[]): void {
    if (columns.length > 0) this.note(`Columns that are not read: ${columns.map(quoted).join(', ')}.`);
  }

  /** An option's text, where `-` is standard input without its last line break, and `@FILE` a file if `files` allows it. */
  async text(value: string, { files = false } = {}): Promise<string> {
    if (value === '-') return (await this.readFile('-')).replace(/\r?\n$/, '');
    return files && value.startsWith('@') ? this.readFile(value.slice(1)) : value;
  }

  /** A secret from a masked prompt, or from standard input where that is no terminal. */
  async secret(question: string): Promise<string> {
    if (!this.factory.stdin.isTTY) return this.text('-');
    return (await import('./secret-prompt.ts')).askSecret(this.factory, question);
  }

  get interactive(): boolean {
    return Boolean(this.factory.stdin.isTTY && this.factory.stderr.isTTY);
  }

  /** Refuses at once where nobody could answer, before any request is made. */
  requireConsent(yes: boolean | undefined): void {
    if (!yes && !this.interactive) throw new InputError('There is no terminal to ask for confirmation. Pass --yes.');
  }

  async confirm(question: string, yes: boolean | undefined): Promise<void> {
    this.requireConsent(yes);
    if (yes) return;
    const { createInterface } = await import('node:readline');
    const { stdin, stderr, signal } = this.factory;
    stderr.write(`${cleanField(question)} [y/N] `);
    const lines = createInterface({ input: stdin, terminal: false, signal });
    const answer = await new Promise<string>((resolve) => lines.once('line', resolve).once('close', () => resolve('')));
    lines.close();
    if (!/^y(es)?$/i.test(answer.trim())) throw new Declined('Cancelled; nothing was changed.');
  }

  async close(): Promise<void> {
    this.progress.clear();
    await (await this.connection?.catch(() => undefined))?.close();
  }
}
