import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedFiles } from '../scripts/pages/files.ts';
import { ROOT } from './support/program.ts';

test.each(Object.entries(await generatedFiles()))('%s is up to date (npm run generate)', (path, content) => {
  expect(readFileSync(ROOT + path, 'utf8')).toBe(content);
});
