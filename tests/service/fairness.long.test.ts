import { expect, test, vi } from 'vitest';
import { keepRunning, laneByProject } from '../../src/service/background.ts';
import { fakeServer } from '../support/fake-server.ts';
import { webhook } from '../support/receivers.ts';
import { later, scratchFolder } from '../support/scratch.ts';
import { servedShell } from '../support/served-shell.ts';

const settings = { env: { HANDRAIL_SECRET_KEY: 'k'.repeat(32), HANDRAIL_HOME: scratchFolder() }, allow: ['127.0.0.1'] };

const alerting = (project: string, url: string) =>
  [
    'task create bot',
    `alert channel add hook --webhook ${url} --all-rules`,
    'alert rule create r --task bot --metric volume --above 0',
  ].map((line) => `${line} --project ${project}`);

test("a project's alert is delivered while another's webhook still hangs", async () => {
  const [hanging, sound] = [await webhook(0), await webhook()];
  const { given, handrail } = await servedShell(settings);
  await given(
    'project create slow',
    'project create quick',
    ...alerting('quick', sound.url),
    ...alerting('slow', hanging.url),
  );
  await given('validate --task bot --prompt hello --project slow');
  await vi.waitFor(() => expect(hanging.posts).toHaveLength(1), 20_000);
  await given('validate --task bot --prompt hello --project quick');
  await vi.waitFor(() => expect(sound.posts).toHaveLength(1), 20_000);
  expect((await handrail('alert delivery list --project slow --json')).json).toMatchObject([{ outcome: null }]);
  await hanging.close();
}, 60_000);

test("a project's job runs while another's still hangs", async () => {
  const asked = new Set<string>();
  const bucket = await fakeServer((request) => void asked.add(request.url.split(/[/?]/)[1]));
  const { given, handrail, service } = await servedShell(settings);
  for (const name of ['first', 'second']) {
    await given(`project create ${name}`);
    const add = `connector add b --s3 ${name} --endpoint ${bucket.url} --project ${name} --json`;
    const { id } = (await handrail(add)).json;
    const queued = await service.request('POST', `/api/handrail/v1/connectors/${id}/jobs`, {
      body: { kind: 'connector_check' },
      headers: { 'handrail-project': name },
    });
    expect(queued.status).toBeLessThan(300);
    await vi.waitFor(() => expect(asked).toContain(name), 20_000);
  }
  expect((await handrail('job list --project first --json')).json).toMatchObject([{ state: 'running' }]);
  await bucket.close();
}, 60_000);

test('with more projects than places, each has a turn before any has its second', async () => {
  const turns: number[] = [];
  const lane = laneByProject({
    mostAtOnce: 1,
    find: async () => [1, 2, 3],
    async takeTurn(project) {
      turns.push(project);
      if (project === 2) throw new Error('A fault of one project');
    },
  });
  const onFault = vi.fn();
  later(keepRunning([lane], onFault));
  await vi.waitFor(() => expect(turns.slice(0, 6)).toEqual([1, 2, 3, 1, 2, 3]), 20_000);
  expect(onFault).toHaveBeenCalledWith(new Error('A fault of one project'));
}, 30_000);
