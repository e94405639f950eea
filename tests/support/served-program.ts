import { vi } from 'vitest';
import { Client } from '../../src/client/client.ts';
import { fixedKey } from '../../src/client/credentials.ts';
import { programEnv, startProgram } from './program.ts';
import { later, scratchFolder } from './scratch.ts';
import { ADMIN_KEY } from './service.ts';

/** `handrail serve` in a process of its own. */
export async function servedProgram(database: string, { env = {}, flags = [], under = [] } = {}) {
  const program = startProgram(
    ['serve', '--port', '0', '--database', database, ...flags],
    programEnv(scratchFolder(), { HANDRAIL_ADMIN_KEY: ADMIN_KEY, ...env }),
    under,
  );
  later(() => program.child.kill('SIGKILL'));
  const url = await vi.waitFor(() => / at (http\S+)/.exec(program.errors())[1], { timeout: 30_000, interval: 10 });
  const send = (path: string, body?: object) =>
    fetch(url + path, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  return {
    ...program,
    url,
    send,
    client: new Client({ transport: fetch, baseUrl: url, credentials: fixedKey(ADMIN_KEY) }),
  };
}
