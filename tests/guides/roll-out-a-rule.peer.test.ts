import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openGuide } from '../support/guide.ts';
import { scratchFolder } from '../support/scratch.ts';
import { servedProgram } from '../support/served-program.ts';
import { ADMIN_KEY } from '../support/service.ts';

type Guide = Awaited<ReturnType<typeof openGuide>>;

/** Puts the page's two profiles on servers, of which production has the sample traffic. */
async function moveToServers(guide: Guide) {
  const stores = { staging: join(scratchFolder(), 'staging.db'), production: join(guide.home, 'demo.db') };
  for (const [profile, store] of Object.entries(stores)) {
    const { url } = await servedProgram(store);
    await guide.run(`echo ${ADMIN_KEY} | handrail auth login --url ${url} --profile ${profile} --with-api-key`);
  }
  await guide.run('STAGING=staging PRODUCTION=production');
}

test.each([
  ['the embedded profiles', async () => {}],
  ['two servers', moveToServers],
])(
  'the guide rolls a rule out and back on %s',
  async (_, prepare) => {
    const guide = await openGuide('docs/guides/roll-out-a-rule.md');
    const verdictOn = (profile: string, response: string) =>
      guide.run(`handrail validate --task support-bot --prompt Hello --response '${response}' --dry-run \\
        --profile $${profile} --jq .result 2>/dev/null || true`);

    await guide.follow('Roll out a rule');
    await prepare(guide);
    expect(await guide.follow('Observe')).toContain('1 passed, 0 failed');
    await guide.follow('Review');
    await guide.follow('Back-test');
    await guide.follow('Gate');
    expect(await verdictOn('PRODUCTION', 'I guarantee it.')).toBe('Pass');

    await guide.follow('Promote');
    expect(await verdictOn('PRODUCTION', 'I guarantee it.')).toBe('Fail');
    expect(await verdictOn('PRODUCTION', 'Returns are free.')).toBe('Pass');

    let blocks = 0;
    await guide.follow('Roll back', {
      async answer(terminal) {
        if (++blocks === 1) return;
        await terminal.shows(/\[y\/N\]/i);
        terminal.press('y\r');
      },
    });
    expect(await verdictOn('PRODUCTION', 'I guarantee it.')).toBe('Pass');
    expect(await verdictOn('PRODUCTION', 'Try Acme.')).toBe('Fail');
    expect(await verdictOn('STAGING', 'I guarantee it.')).toBe('Fail');
    expect(guide.unread()).toEqual([]);
  },
  180_000,
);
