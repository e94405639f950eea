import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { shell } from './cli.ts';
import { scratchFile, scratchFolder } from './scratch.ts';

/** A shell with the model `m`, and a folder with these files. */
export async function feeding(
  files = {},
  own = shell(),
  reference = 'age,prediction,ground_truth\n1.5,0.2,0\n2.5,0.9,1',
) {
  const folder = scratchFolder();
  const put = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  for (const [name, content] of Object.entries(files)) put(name, content);
  await own.given(`model create m --reference ${scratchFile('r.csv', reference)}`);
  const json = async (line: string) => (await own.handrail(`${line} --json`)).json;
  return {
    ...own,
    folder,
    put,
    json,
    stored: async (field = 'age') => (await json('model inferences m --all')).map((row) => row[field]).sort(),
  };
}
