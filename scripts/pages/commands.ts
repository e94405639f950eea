import type { Command, Option } from 'commander';
import { GLOBAL_HEADING, OUTPUT_HEADING } from '../../src/cli/options.ts';
import { code, GENERATED, table } from './markdown.ts';

function optionTable(command: Command, options: readonly Option[]): string[] {
  const help = command.createHelp();
  const rows = options.map((option) => [code(option.flags), help.optionDescription(option).replaceAll('"', '')]);
  return rows.length > 0 ? [table(['Option', 'Meaning'], rows)] : [];
}

function sections(command: Command): string[] {
  if (command.commands.length > 0) return command.commands.flatMap(sections);
  const own = command.options.filter(
    ({ helpGroupHeading }) => ![GLOBAL_HEADING, OUTPUT_HEADING].includes(helpGroupHeading ?? ''),
  );
  const usage = command.createHelp().commandUsage(command).replace(' [options]', '');
  return [`## ${code(usage)}`, `${command.description().replace(/^.*/, '$&.')}`, ...optionTable(command, own)];
}

export function commandsPage(root: Command): string {
  const intro =
    'Every command takes these options. [Scripting](scripting.md) covers output formats and exit codes; `--help` has examples.';
  const globals = root.options.filter(({ helpGroupHeading }) => helpGroupHeading === GLOBAL_HEADING);
  return `${['# Commands', GENERATED, intro, ...optionTable(root, globals), ...sections(root)].join('\n\n')}\n`;
}
