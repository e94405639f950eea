import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Option } from 'commander';
import { InputError } from '../../errors/input-error.ts';
import { sourceName } from '../../formats/source.ts';
import { mergeParts, type Policy, parsePart } from '../../workflows/policy/policy.ts';
import type { Invocation } from '../invocation.ts';
import { repeatable } from '../options.ts';

export interface FileFlags {
  readonly file: readonly string[];
}

export const fileOption = (): Option =>
  repeatable(
    '-f, --file <file>',
    'policy in YAML or JSON, a folder of them, or - for standard input',
  ).makeOptionMandatory();

const statOf = (path: string) => (path === '-' ? undefined : statSync(path, { throwIfNoEntry: false }));
const isPolicyName = (name: string) => /\.(ya?ml|json)$/i.test(name) && !/\.schema\.json$/i.test(name);

/** The policy files in a folder and in those below it, by name. Hidden ones are passed over. */
function filesUnder(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => !name.startsWith('.'));
  return names.sort().flatMap((name) => {
    const path = join(folder, name);
    if (statOf(path)?.isDirectory()) return filesUnder(path);
    return isPolicyName(name) ? [path] : [];
  });
}

function filesAt(path: string): string[] {
  if (!statOf(path)?.isDirectory()) return [path];
  const files = filesUnder(path);
  if (files.length === 0) throw new InputError(`${path} holds no .yaml, .yml or .json file.`);
  return files;
}

/** The one policy that some files and folders make together. A file that is named twice counts once. */
export async function policyIn(invocation: Invocation, paths: readonly string[]): Promise<Policy> {
  const files = new Map(
    paths.flatMap(filesAt).map((path) => [statOf(path)?.isFile() ? realpathSync(path) : path, path]),
  );
  const parts: Policy[] = [];
  for (const path of files.values()) parts.push(parsePart(await invocation.readFile(path), sourceName(path)));
  const policy = mergeParts(parts);
  for (const { at, warnings = [] } of [...policy.defaults, ...policy.tasks.flatMap(({ rules }) => rules)]) {
    for (const warning of warnings) invocation.note(`${at}: ${warning}`);
  }
  return policy;
}
