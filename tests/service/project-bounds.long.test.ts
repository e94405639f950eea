import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readAllowed } from '../../src/sources/allowed.ts';
import { scratchFolder } from '../support/scratch.ts';
import { servedShell } from '../support/served-shell.ts';
import { team } from '../support/team.ts';

test("an auditor's key sees nothing outside its project, whoever made it", async () => {
  const { given, handrail, user, holding } = await team();
  await given('project create ours', 'task create theirs', 'task create own --project ours');
  const admin = await user('admin', '--role ORG-ADMIN');
  for (const [name, maker] of Object.entries({ operator: handrail, admin: admin.handrail })) {
    const made = await maker(`api-key create ${name} --role ORG-AUDITOR --project ours --json`);
    expect(made.code, made.err).toBe(0);
    const key = holding(made.json.key);
    expect(new Set((await key.json('audit list')).map(({ project_name }) => project_name))).toEqual(new Set(['ours']));
    expect([await key.json('task list'), await key.json('role binding list')]).toMatchObject([[{ name: 'own' }], []]);
    for (const line of ['member list', 'group list', 'user list'])
      expect((await key.handrail(line)).code, line).toBe(4);
  }
}, 60_000);

test("an admin's password reset is audited, and a removed member gets no more of the organisation's mail", async () => {
  const { given, handrail, user } = await team();
  const admin = await user('admin', '--role ORG-ADMIN');
  await user('sam', '--role TASK-ADMIN');
  await admin.handrail('user reset-password sam@example.com', { input: 'another long password' });
  expect(await admin.json('audit list --limit 1')).toMatchObject([
    { actor: 'admin@example.com', target_name: 'sam@example.com', after: { password: 'reset' } },
  ]);
  await given('project create second', 'org create Other');
  const projects = ['Default/Default/Default', 'second', 'Other/Default/Default'];
  for (const project of projects)
    await given(`alert channel add c --email sam@example.com --email b@example.com --project ${project}`);
  await given('member remove sam@example.com --yes');
  const left = [];
  for (const project of projects)
    left.push((await handrail(`alert channel list --project ${project} --json`)).json[0].subscribers);
  expect(left).toEqual([['b@example.com'], ['b@example.com'], ['sam@example.com', 'b@example.com']]);
}, 60_000);

test('a folder that is given to one project is refused to the others, and to their older connectors', async () => {
  const folder = scratchFolder();
  const before = await servedShell({ allowFolder: [folder] });
  const { id } = (await before.handrail('project create owner --json')).json;
  await before.given(`connector add old --folder ${folder}`);
  await before.service.close();
  const { handrail } = await servedShell({ database: before.service.database, allowFolder: [`${id}=${folder}`] });
  for (const line of [`connector add mine --folder ${folder}`, 'connector check mine'])
    expect((await handrail(`${line} --project owner`)).code, line).toBe(0);
  for (const line of [`connector add new --folder ${folder}`, 'connector check old'])
    expect((await handrail(line)).err, line).toMatch(/may not read that folder/);

  const readAllowedFolders = (allowFolder: string[]) => readAllowed({ allowFolder }).folders;
  expect(() => readAllowedFolders([`owner=${folder}`])).toThrow(/whole id/);
  expect(() => readAllowedFolders([folder, `${id}=${join(folder, 'inner')}`])).toThrow(/every project may read/);
  expect(readAllowedFolders(['/srv/day=1'])).toEqual([{ path: '/srv/day=1' }]);
}, 60_000);
