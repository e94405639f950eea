import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeServer } from '../support/fake-server.ts';
import { openGuide } from '../support/guide.ts';
import { approve, PASSWORD } from '../support/sign-in.ts';

async function typePassword(terminal) {
  for (const question of ['Password:', 'Repeat it:']) {
    await terminal.shows(question);
    terminal.press(`${PASSWORD}\r`);
  }
}

test('the guide sets up a server, and runs it from another machine', async () => {
  const posts: { text: string }[] = [];
  const chat = await fakeServer(async (request, response) => {
    posts.push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
    response.end('ok');
  });
  const guide = await openGuide('docs/guides/run-for-a-team.md', { replace: { 'https://chat.example.com': chat.url } });
  const server = guide.newMachine();

  await guide.follow('Start the service', { on: server, answer: typePassword });
  await guide.follow('Sign in', {
    async answer(terminal) {
      await terminal.shows(/or open \S+\s/);
      await approve(/or open (\S+)/.exec(terminal.text)[1], 'admin');
    },
  });
  await guide.follow('Add people', { answer: typePassword });
  expect(await guide.run('handrail user list')).toMatch(/oncall@example.com.*TASK-ADMIN/);

  await guide.follow('Give programs their keys');
  expect(await guide.follow('Watch it')).toMatch(/admin@example.com.*pull-requests/);
  expect(posts).toHaveLength(1);
  await guide.run(`HANDRAIL_URL=${guide.url} HANDRAIL_API_KEY=$DEPLOY_KEY handrail policy apply -f policy.yaml
    curl -fsS ${guide.url}/api/handrail/v1/tasks/support-bot/guard -H "Authorization: Bearer $APP_KEY" \\
      -H 'Content-Type: application/json' -d '{"prompt": "postgres://shop:s3cr3t-Pa55@db/orders"}'`);
  await expect.poll(() => posts.at(-1).text, { timeout: 90_000 }).toContain('spike');

  await guide.follow('Back it up', { on: server });
  expect(readdirSync(server.home).filter((name) => name.endsWith('.key'))).toHaveLength(1);
  const restored = await guide
    .newMachine()
    .run(`handrail db restore ${join(server.cwd, 'handrail-*.db')} --yes; handrail inference list`);
  expect(restored).toMatch(/support-bot.*Fail/);
  expect(guide.unread()).toEqual([]);
}, 180_000);
