import { Command } from 'commander';
import { VERSION } from '../config/version.ts';
import type { Tree } from './invocation.ts';
import { NOUNS, type NounEntry } from './nouns.ts';
import { globalOptions, outputOptions } from './options.ts';
import type { Verb } from './verb.ts';

type Perform = (verb: Verb, command: Command) => Promise<void>;

const ROOT_EXAMPLES = [
  'handrail',
  'handrail task create support-bot',
  'handrail rule add support-bot --name "No cards" --type pii',
  'handrail validate --task support-bot --prompt "My card is 4111 1111 1111 1111"',
  'handrail inference list --rule-status Fail --json',
];

const examplesText = (examples: readonly string[]) =>
  `\nExamples:\n${examples.map((example) => `  $ ${example}`).join('\n')}`;

/** Global options are declared at every level, so that a value such as `--prompt --url` is never mistaken for one. */
function withGlobals(command: Command, hidden: boolean): Command {
  for (const option of globalOptions()) command.addOption(option.hideHelp(hidden));
  return command;
}

function declare(command: Command, verb: Verb, argumentList: string, perform: Perform): void {
  if (argumentList) command.arguments(argumentList);
  command.summary(verb.summary).description([verb.summary, verb.details].filter(Boolean).join('\n\n'));
  for (const option of [
    ...(verb.options ?? []),
    ...(verb.prints ? outputOptions(verb.prints === true ? undefined : verb.prints) : []),
  ])
    command.addOption(option);
  withGlobals(command, false)
    .addHelpText('after', examplesText(verb.examples))
    .action(() => perform(verb, command));
}

/** Commander would still take the word after `--` for a verb. */
function takeNoVerbAfterDashes(command: Command): void {
  const parseOptions = command.parseOptions.bind(command);
  command.parseOptions = (args) => {
    const parsed = parseOptions(args);
    if (args.includes('--') && parsed.operands.length === args.length - args.indexOf('--') - 1)
      (command.commands as Command[]).length = 0;
    return parsed;
  };
}

async function grow(command: Command, entry: NounEntry, perform: Perform): Promise<void> {
  const { command: own, verbs = [], groups = {} } = await entry.load();
  if (own) declare(command, own, own.usage, perform);
  else withGlobals(command, true).addHelpText('after', examplesText(verbs.map((verb) => verb.examples[0])));
  if (own && verbs.length > 0) takeNoVerbAfterDashes(command);
  const parents = new Map(
    Object.entries(groups).map(([word, summary]) => {
      const examples = verbs.flatMap((verb) => (verb.usage.startsWith(`${word} `) ? verb.examples[0] : []));
      return [
        word,
        withGlobals(command.command(word).description(summary), true).addHelpText('after', examplesText(examples)),
      ];
    }),
  );
  for (const verb of verbs) {
    const words = verb.usage.split(' ');
    const parent = parents.get(words[0] ?? '');
    const [name = '', ...argumentList] = words.slice(parent ? 1 : 0);
    declare((parent ?? command).command(name).aliases(verb.aliases ?? []), verb, argumentList.join(' '), perform);
  }
}

/** `configure` runs before there are subcommands, so that they inherit what it sets. */
export function commandTree(perform: Perform, configure: (root: Command) => void): Tree {
  const root = new Command('handrail')
    .description('Run LLM guardrails. With no command, opens the console.')
    .version(VERSION, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'show this help')
    .helpCommand(false)
    .enablePositionalOptions()
    .configureHelp({
      subcommandTerm: (command) => [command.name(), ...command.registeredArguments.map(argumentTerm)].join(' '),
    });
  configure(root);
  withGlobals(root, false).addHelpText('after', examplesText(ROOT_EXAMPLES));
  const growers = new Map<Command, () => Promise<void>>();
  for (const [heading, entries] of Object.entries(NOUNS)) {
    for (const entry of entries) {
      const command = root.command(entry.name).description(entry.summary).helpGroup(heading);
      growers.set(command, () => {
        growers.delete(command);
        return grow(command, entry, perform);
      });
    }
  }
  root.hook('preSubcommand', (_, command) => growers.get(command)?.());
  return {
    root,
    async growAll() {
      for (const growOne of growers.values()) await growOne();
      return root;
    },
  };
}

function argumentTerm(argument: Command['registeredArguments'][number]): string {
  const name = argument.name() + (argument.variadic ? '...' : '');
  return argument.required ? `<${name}>` : `[${name}]`;
}
