import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { mockModel } from './support/mock-model.ts';
import { PROGRAM, programEnv, ROOT } from './support/program.ts';
import { scratchFolder } from './support/scratch.ts';

const PAGES = [
  'README.md',
  'DEVELOPERS.md',
  ...readdirSync(`${ROOT}docs`).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
// The tests in `guides/` follow these, block by block.
const GUIDES = readdirSync(`${ROOT}docs/guides`).map((name) => `docs/guides/${name}`);
const read = (page: string) => readFileSync(ROOT + page, 'utf8');
// These need a server, a download or a prompt, and have tests of their own. Only their flags are checked here.
const NEEDS_MORE = /^handrail (serve|auth|user|weights pull|db copy)/;

const commandsIn = (page: string) =>
  [...read(page).matchAll(/```sh\n(.*?)```/gs)].flatMap(([, block]) =>
    block.split('\n').filter((line) => line.startsWith('handrail ')),
  );

test.concurrent.each(PAGES.filter((page) => page !== 'docs/commands.md' && commandsIn(page).length > 0))(
  'the examples of %s run',
  async (page) => {
    const [cwd, { url }] = [scratchFolder(), await mockModel()];
    cpSync(`${ROOT}examples`, join(cwd, 'examples'), { recursive: true });
    symlinkSync(PROGRAM, join(cwd, 'handrail'));
    const env = programEnv(scratchFolder(), { PATH: `${cwd}:${process.env.PATH}` });
    const run = (line: string) =>
      promisify(execFile)('bash', ['-c', `exec </dev/null; ${line}`], { cwd, env }).then(
        (done) => ({ code: 0, ...done }),
        (error) => error,
      );
    await run('echo a-key > key.txt');
    for (const line of commandsIn(page)) {
      if (NEEDS_MORE.test(line)) {
        const { stdout } = await run(`${/^[a-z ]+(?= )/.exec(`${line} `)[0]} --help`);
        for (const flag of line.replace(/#.*/, '').match(/--[a-z-]+/g) ?? []) expect(stdout, line).toContain(flag);
      } else {
        const { code, stderr } = await run(line.replace('http://localhost:11434', url));
        expect([0, 3, 5], `${line}: ${stderr}`).toContain(code);
      }
    }
  },
  120_000,
);

test.each([...PAGES, ...GUIDES])('the links of %s lead somewhere', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]+)(?:#([^)]+))?\)/g)].filter(([, path, part]) => {
    const target = join(dirname(page), path);
    return (
      !existsSync(ROOT + target) ||
      (part &&
        !read(target)
          .match(/^#+ .*/gm)
          .some(
            (heading) =>
              heading
                .toLowerCase()
                .replace(/[^\w -]/g, '')
                .trim()
                .replaceAll(' ', '-') === part,
          ))
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
