import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedFiles } from '../scripts/pages/files.ts';
import { shell } from './support/cli.ts';
import { ROOT } from './support/program.ts';

test.each(Object.entries(await generatedFiles()))('%s is up to date (npm run generate)', (path, content) => {
  expect(readFileSync(ROOT + path, 'utf8')).toBe(content);
});

test("the README's commands run", async () => {
  const { handrail } = shell();
  const commands = readFileSync(`${ROOT}README.md`, 'utf8').match(
    /(?<=^handrail )(task|rule|validate|inference) [^#|\n]*/gm,
  );
  expect(commands.length).toBeGreaterThan(4);
  for (const command of commands) {
    const { code, err } = await handrail(command.replace('examples/', `${ROOT}examples/`));
    expect([0, 3], `${command}: ${err}`).toContain(code);
  }
});
