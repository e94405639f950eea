import { expect, test } from 'vitest';
import { openGuide } from '../support/guide.ts';
import { mockProvider } from './guard-an-application.ts';

test("the README's call is blocked before it reaches the model, and logged", async () => {
  const { model, options } = await mockProvider();
  const readme = await openGuide('README.md', options);
  await readme.follow('Guard a call');
  expect(model.requests).toEqual([]);
  expect(await readme.run('handrail inference list')).toMatch(/first-bot .*Fail +Secrets/);
});
