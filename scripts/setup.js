// Makes a checkout runnable: installs when the lock file has changed, and builds when a source has.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const at = (path) => join(root, path);

function run(command, args) {
  // Standard output is left to the program that runs next, which may be piped.
  const { status } = spawnSync(command, args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
  if (status !== 0) process.exit(status ?? 1);
}

const lock = readFileSync(at('package-lock.json'), 'utf8');
const installed = at('node_modules/.installed-lock.json');
if (!existsSync(installed) || readFileSync(installed, 'utf8') !== lock) {
  console.error('Installing dependencies...');
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--loglevel=error']);
  writeFileSync(installed, lock);
}

const sources = [
  'package.json',
  'package-lock.json',
  'scripts/build.js',
  'scripts/bundling.js',
  'scripts/chunk-groups.js',
  'src',
].concat(readdirSync(at('src'), { recursive: true }).map((path) => join('src', path)));
const builtAt = statSync(at('dist/main.js'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
if (sources.some((path) => statSync(at(path)).mtimeMs > builtAt)) run('node', ['scripts/build.js']);
