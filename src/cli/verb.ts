import type { Option } from 'commander';
import type { Invocation } from './invocation.ts';
import type { Format } from './options.ts';

/** One runnable command: its declaration, and a function that takes what was typed. */
export interface Verb<Flags = never> {
  /** The name and arguments, such as `view <task>`. A noun that is itself the command gives only its arguments. */
  readonly usage: string;
  readonly aliases?: readonly string[];
  readonly summary: string;
  /** More for its own `--help`. */
  readonly details?: string;
  readonly options?: readonly Option[];
  /** Whether it prints data, and so takes --json, --jq and --format. A list names its own formats, the default first. */
  readonly prints?: boolean | readonly Format[];
  readonly examples: readonly [string, ...string[]];
  /** Gives an exit code where that is not 0. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most commands return nothing
  run(invocation: Invocation, flags: Flags, args: readonly string[]): Promise<number | void>;
}

/** What a noun's file exports. */
export interface Noun {
  readonly verbs?: readonly Verb[];
  /** The summaries of words that stand between the noun and some verbs, such as `suite` in `bench suite list`. */
  readonly groups?: Readonly<Record<string, string>>;
  /** What the noun does with no verb. */
  readonly command?: Verb;
}
