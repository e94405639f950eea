import { expect, test } from 'vitest';
import { OPERATIONS } from '../../src/api/operations.ts';
import { Store } from '../../src/store/store.ts';
import { mockModel } from '../support/mock-model.ts';
import { bodyFor } from '../support/requests.ts';
import { later, scratchFile, scratchFolder } from '../support/scratch.ts';
import { team } from '../support/team.ts';

const TABLES = {
  task: 'tasks',
  task_id: 'tasks',
  inference_id: 'inferences',
  model_id: 'models',
  insight_id: 'insights',
  job_id: 'jobs',
  alert_id: 'alerts',
  channel_id: 'channels',
  connector_id: 'connectors',
  dataset_id: 'datasets',
  data_plane_id: 'data_planes',
  project_id: 'projects',
  api_key_id: 'api_keys',
  user_id: 'users',
  member_id: 'members',
  group_id: 'member_groups',
  binding_id: 'role_bindings',
  place_id: 'projects',
  suite_id: 'suites',
  run_id: 'runs',
  file_id: 'documents',
  batch_id: 'batches',
  rule_id: 'rules',
  alert_rule: 'alert_rules',
};

test("on every route, another organisation's admin gets nothing and changes nothing", async () => {
  const folder = scratchFolder();
  const { given, user, service, settings, handrail } = await team({ allowFolder: [folder] });
  Object.assign(settings.env, (await mockModel()).env);
  const owner = await user('hush', '--role ORG-ADMIN');
  const rows = scratchFile(
    'r.csv',
    `timestamp,hush,prediction,ground_truth\n${Array.from({ length: 200 }, (_, at) => `2026-03-02,${at}.5,0.9,${Number(at > 80)}`).join('\n')}`,
  );
  await owner.given(
    ...[
      'task create hush',
      'rule add hush --name hush --type keyword --keyword hush',
      'rule add --default --name hush --type keyword --keyword hush',
      'validate --task hush --prompt hush --conversation c --user hush',
      'api-key create hush',
      'group create hush',
      'data-plane create hush',
    ],
    ...[
      `model create hush --reference ${rows}`,
      `model ingest hush ${rows}`,
      `connector add hush --folder ${folder}`,
      'dataset add hush --connector hush',
      `doc upload ${scratchFile('hush.txt', 'hush')} --global`,
    ],
    ...[
      'alert channel add hush --email hush@example.com --all-rules',
      'alert rule create hush --task hush --metric volume --above 0 --notify-every 1d',
      'alert check',
      'chat task hush',
      'chat hush --conversation hush',
    ],
    ...[
      `bench suite create hush --scorer exact_match --file ${scratchFile('s.csv', 'input,reference_output\nhush,hush')}`,
      `bench run hush --name hush --file ${scratchFile('o.csv', 'candidate_output\nhush')}`,
    ],
  );
  await owner.given(
    `inference feedback ${(await owner.json('inference list'))[0].id} --down --reason hush`,
    'alert rule disable "hush psi warning: hush"',
  );
  const store = await Store.open(service.database);
  later(() => store.close());
  const ids = {};
  for (const [name, table] of Object.entries(TABLES))
    ids[name] = (await store.db.selectFrom(table).select('id').executeTakeFirstOrThrow()).id;
  const watched = [
    ...Object.values(TABLES).filter((table) => table !== 'jobs'),
    'feedback',
    'task_rules',
    'group_members',
    'model_segments',
  ];
  const snapshot = async () =>
    (await Promise.all(watched.map((table) => store.db.selectFrom(table).selectAll().execute())))
      .flat()
      .map((row) => JSON.stringify(row, (_, value) => (typeof value === 'bigint' ? String(value) : value)));
  const before = await snapshot();

  await given('org create Other');
  const { key } = await user('other', '--role ORG-ADMIN --project Other/Default/Default');
  const query = `action=read&resource=tasks&run_ids=${ids.run_id}&run_ids=${ids.run_id}&after=0`;
  const named = {
    task_id: ids.task_id,
    task: { id: ids.task_id },
    file_ids: [ids.file_id],
    connector_id: ids.connector_id,
    principal: ids.member_id,
    place_id: ids.place_id,
    workspace_id: ids.place_id,
    subject: ids.model_id,
  };
  for (const operation of OPERATIONS.filter(({ access }) => access !== 'public' && access !== 'data-plane')) {
    const { method, path } = operation;
    const address = path.replace(/\{(\w+)\}/g, (_, name) =>
      name === 'number' || name === 'revision'
        ? '1'
        : (ids[path.includes('alert_rules') ? 'alert_rule' : name] ?? expect.unreachable(`no ${name}`)),
    );
    for (const search of [
      '',
      `&task_ids=${ids.task_id}&subject=${ids.model_id}&model_id=${ids.model_id}&search=hus&search_string=hus`,
    ]) {
      const { status, body } = await service.request(method, `${address}?${query}${search}`, {
        key,
        body: bodyFor(operation, named),
      });
      expect(JSON.stringify(body), `${method} ${path}`).not.toMatch(/hush/);
      expect(status, `${method} ${path}`).toBeLessThan(500);
      if (path.includes('{') && !path.includes('batches'))
        expect(status, `${method} ${path}`).toBeGreaterThanOrEqual(400);
      if (method === 'GET' && !/audit|jobs/.test(path)) expect(body?.count ?? body?.total_count ?? 0, path).toBe(0);
    }
    expect(
      (await service.request(method, address, { key, headers: { 'handrail-project': ids.place_id } })).status,
    ).toBe(403);
  }
  expect(await snapshot()).toEqual(expect.arrayContaining(before));
  expect((await handrail('inference export --project Other/Default/Default')).out).not.toMatch(/hush/);
}, 120_000);
