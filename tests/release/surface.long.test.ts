import { beforeAll, describe, expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { openConsole } from '../support/console.ts';
import { ROOT } from '../support/program.ts';
import { servedService } from '../support/service.ts';
import { arrivesAt, SCREEN_SIZE } from './locations.ts';
import { RELEASES, turnClockTo } from './pinned.ts';
import { homeWithStore } from './stores.ts';
import { commandsOf, exportsOf, lost, routesOf } from './surface.ts';

// Drift opens on its worst attribute, where release 0.1.0 opened on the first.
const SHOWN_TODAY = { 'psi: months': 'psi: prediction' };

describe.each(RELEASES)('what release $version offered', (release) => {
  beforeAll(() => turnClockTo(release));

  test('every command, alias, argument, flag and choice', async () => {
    const { handrail } = shell();
    const offered = await commandsOf(async (words) => (await handrail(words)).out);
    expect(lost(release.json('commands'), offered)).toEqual([]);
  });

  test('every route, parameter and field', async () => {
    const { body } = await (await servedService()).request('GET', '/openapi.json');
    expect(lost(release.json('routes'), routesOf(body))).toEqual([]);
  });

  test('every export of the built package', async () => {
    const offered = await exportsOf(await import(`${ROOT}dist/index.js`), (await servedService()).url);
    expect(lost(release.json('exports'), offered)).toEqual([]);
  });

  test.each(release.json('locations'))('the location $location', async (place) => {
    const home = homeWithStore(release);
    await arrivesAt(await openConsole({ home, location: place.location, ...SCREEN_SIZE }), {
      ...place,
      shows: place.shows.map((text) => SHOWN_TODAY[text] ?? text),
    });
  });
});

test('a removal or a change is reported, and an addition is not', async () => {
  const helpWith = (flags: string) => commandsOf(async () => `Usage: handrail [options]\n\nOptions:\n${flags}`);
  const before = await helpWith('  -y, --yes  do not ask\n  --sort <order>  order (choices: "asc",\n      "desc")');
  const grown = await helpWith('  -y, --yes  y\n  --all  a\n  --sort <by>  s (choices: "asc", "desc", "name")');
  const changed = await helpWith('  --yes <answer>  y\n  --sort <order>  s (choices: "asc")');
  expect(lost(before, grown)).toEqual([]);
  expect(lost(before, changed)).toEqual([
    'handrail: -y takes no value',
    'handrail: --yes takes no value',
    'handrail: --sort takes "desc"',
  ]);
  expect(lost(before, {})).toEqual(['handrail']);
});
