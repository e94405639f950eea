import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from './free-port.ts';
import { later, scratchFolder } from './scratch.ts';
import { peerPath } from './shared.ts';

/** A real Keycloak on loopback, with these realms. */
export async function startKeycloak(realms) {
  const home = join(scratchFolder(), 'keycloak');
  cpSync(peerPath('keycloak'), home, { recursive: true });
  mkdirSync(join(home, 'data/import'), { recursive: true });
  for (const realm of realms) writeFileSync(join(home, `data/import/${realm.realm}-realm.json`), JSON.stringify(realm));

  const port = await freePort();
  const newest = existsSync('/usr/lib/jvm') && readdirSync('/usr/lib/jvm').find((name) => /-2[1-9]-/.test(name));
  const env = {
    ...process.env,
    ...(newest && { JAVA_HOME: join('/usr/lib/jvm', newest) }),
    JAVA_OPTS_APPEND: '-XX:TieredStopAtLevel=1 -Xmx1g',
  };
  const args = ['start-dev', '--import-realm', '--http-host=127.0.0.1', `--http-port=${port}`];
  const child = spawn(join(home, 'bin/kc.sh'), args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = once(child, 'exit');
  later(() => child.exitCode === null && process.kill(-child.pid, 'SIGKILL') && ended);
  let log = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => {
      log += chunk;
    });

  const url = `http://127.0.0.1:${port}`;
  const isUp = () =>
    fetch(`${url}/realms/${realms.at(-1).realm}`).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await isUp())) {
    if (child.exitCode !== null) throw new Error(`Keycloak did not start:\n${log}`);
    await new Promise((resume) => setTimeout(resume, 500));
  }
  return url;
}
