import { request as forward } from 'node:http';
import { expect, test, vi } from 'vitest';
import { OPERATIONS } from '../../src/api/operations.ts';
import { Store } from '../../src/store/store.ts';
import { shell } from '../support/cli.ts';
import { fakeServer } from '../support/fake-server.ts';
import { feeding } from '../support/feeding.ts';
import { programEnv, startProgram } from '../support/program.ts';
import { bodyFor, ID } from '../support/requests.ts';
import { later, scratchFolder } from '../support/scratch.ts';
import { servedShell } from '../support/served-shell.ts';
import { storedText } from '../support/service.ts';
import { team } from '../support/team.ts';

const WORKER = '/api/handrail/v1/worker/jobs';
const csv = (...ages: number[]) => `age,prediction\n${ages.map((age) => `${age},0.5\n`).join('')}`;

/** The service may read no folder, so whatever arrives has come through a worker. */
async function withPlane(files = {}) {
  const served = await servedShell();
  const own = await feeding(files, served);
  const secret = (await own.handrail('data-plane create far')).out.trim();
  await own.given(
    `connector add drop --folder ${own.folder} --data-plane far`,
    'dataset add d --connector drop --model m',
  );
  async function startWorker(flags = `--allow-folder ${own.folder}`) {
    const stop = new AbortController();
    const notes: string[] = [];
    const line = `worker --url ${served.service.url} ${flags}`.trim();
    const ended = shell().handrail(line, { input: secret, signal: stop.signal, onNote: (note) => notes.push(note) });
    later(() => stop.abort() ?? ended);
    await vi.waitFor(() => expect(notes.join()).toContain('Taking the jobs of the data plane far'), 20_000);
    return { ended };
  }
  return { ...own, service: served.service, secret, startWorker };
}

test('a worker checks, lists, inspects, previews and syncs what the service cannot read', async () => {
  const files = { 'in/a.csv': csv(1, 2), 'in/b.csv': 'age,prediction\nold,0.5' };
  const { given, handrail, json, stored, startWorker, put, service, secret } = await withPlane(files);
  expect(await handrail('connector check drop')).toMatchObject({ code: 1, err: expect.stringContaining('No worker') });
  expect((await handrail('dataset preview d')).err).toContain('No worker');
  const { ended } = await startWorker();
  await given('connector check drop');
  expect(await json('data-plane list')).toMatchObject([{ name: 'far', online: true, projects: [{ name: 'Default' }] }]);
  expect(await json('connector datasets drop')).toMatchObject([{ location: 'in', files: 2 }]);
  expect(await json('dataset schema d')).toMatchObject([{ name: 'age' }, { role: 'prediction' }]);
  expect(await json('dataset preview d')).toMatchObject([{ age: '1' }, { age: '2' }, { age: 'old' }]);
  expect(await handrail('dataset sync d')).toMatchObject({ code: 1, err: expect.stringContaining('in/b.csv, line 2') });
  put('in/a.csv', csv(1, 2, 3));
  expect([(await json('dataset sync d')).synced_rows, await stored()]).toEqual([1, [1, 2, 3]]);

  expect(await storedText(service.database, 'data_planes')).not.toContain(secret);
  expect((await handrail('data-plane delete far --yes')).err).toContain('The connector "drop" uses it');
  await given('data-plane regenerate far --yes');
  expect(await ended).toMatchObject({ code: 4, err: expect.stringContaining('data-plane create or regenerate') });
  await given('dataset remove d --yes', 'connector remove drop --yes', 'data-plane delete far --yes');
  const entries = await json('audit list --kind data_plane');
  expect(entries.map(({ action }) => action)).toEqual(['deleted', 'changed', 'created']);
});

test('a worker reads only what its own operator allows', async () => {
  const { handrail, startWorker } = await withPlane({ 'a.csv': csv(1) });
  await startWorker('');
  expect((await handrail('connector check drop')).err).toContain('worker --allow-folder');
});

test("a data plane's secret opens no other route, and no other plane's job", async () => {
  const { handrail, service, secret } = await withPlane();
  for (const operation of OPERATIONS.filter(({ access }) => access !== 'public' && access !== 'data-plane')) {
    const path = operation.path.replace(/\{\w+\}/g, ID);
    const { status } = await service.request(operation.method, path, { key: secret, body: bodyFor(operation) });
    expect(status, path).toBe(401);
  }
  await handrail('connector check drop');
  const other = (await handrail('data-plane create other')).out.trim();
  const next = async (key) => (await service.request('POST', `${WORKER}/next`, { key })).body.job;
  expect(await next(other)).toBeNull();
  const { job_id, run_id } = await next(secret);
  const post = async (key, path, body) =>
    (await service.request('POST', `${WORKER}/${job_id}/runs/${run_id}/${path}`, { key, body })).status;
  expect([await post(other, 'heartbeat', {}), await post(secret, 'heartbeat', {})]).toEqual([404, 204]);
  expect(await post(secret, 'unchanged', { pieces: [] })).toBe(400);
  await handrail(`job cancel ${job_id}`);
  expect(await post(secret, 'end', { findings: {} })).toBe(404);
});

test.each([
  ['SIGKILL', 'blocks', /Taken again/],
  ['SIGKILL', 'deliveries', /Taken again/],
  ['SIGTERM', 'blocks', /Started.*Started/s],
])('after %s during its %s, the job is taken again and nothing doubles', async (signal, step, logged) => {
  const { handrail, given, json, stored, startWorker, service, secret, folder } = await withPlane({
    'a.csv': csv(1, 1),
    'b.csv': csv(2),
    'c.csv': csv(3),
  });
  await handrail('dataset sync d');
  // The service does the second file's step, and the worker never hears of it.
  let count = 0;
  const proxy = await fakeServer((incoming, response) => {
    const options = { method: incoming.method, headers: incoming.headers };
    const onAnswer = (answer) =>
      incoming.url.endsWith(step) && ++count === 2
        ? worker.child.kill(signal)
        : answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(forward(service.url + incoming.url, options, onAnswer));
  });
  const env = programEnv(scratchFolder(), { HANDRAIL_WORKER_SECRET: secret });
  const worker = startProgram(['worker', '--url', proxy.url, '--allow-folder', folder], env);
  later(() => worker.child.kill('SIGKILL'));
  await worker.ended;
  expect(await stored()).toEqual(step === 'blocks' ? [1, 1] : [1, 1, 2]);

  const store = await Store.open(service.database);
  await store.write(({ db }) => db.updateTable('jobs').set({ leased_until: 0 }).execute()).finally(() => store.close());
  await startWorker();
  await given('job run');
  expect(await stored()).toEqual([1, 1, 2, 3]);
  const { id, state } = (await json('job list')).find(({ name }) => name === 'fetch_data');
  expect([state, (await handrail(`job logs ${id}`)).out]).toEqual(['completed', expect.stringMatching(logged)]);
});

test('a project uses only the data planes that it is associated with, and its admin changes none', async () => {
  const { given, holding, handrail } = await team();
  await given('project create Fraud', 'data-plane create far');
  const admin = holding((await handrail('member add-service-account lead')).out.trim());
  await given('role binding add PROJECT-ADMIN lead --project Fraud');
  const add = 'connector add drop --folder /data --data-plane far';
  expect((await handrail(`${add} --project Fraud`)).err).toContain('not associated with this project');
  expect(await admin.json('data-plane list')).toEqual([]);
  await given('data-plane associate far Fraud');
  expect(await admin.json('data-plane list')).toMatchObject([{ projects: [{ name: 'Fraud' }] }]);
  await admin.given(add);
  for (const line of ['create mine', 'regenerate far --yes', 'dissociate far Fraud', 'delete far --yes'])
    expect((await admin.handrail(`data-plane ${line}`)).err, line).toContain('You do not have permission');
  expect((await handrail('data-plane dissociate far Fraud')).err).toContain('The connector "drop" uses it');
  await admin.given('connector remove drop --yes');
  await given('data-plane dissociate far Fraud');
  expect(await admin.json('data-plane list')).toEqual([]);
});
