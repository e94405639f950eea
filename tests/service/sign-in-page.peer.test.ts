import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { later } from '../support/scratch.ts';
import { servedService } from '../support/service.ts';
import { addUser, PASSWORD, startCode } from '../support/sign-in.ts';

let service;
let page;
const complaints = [];
const heading = (name) => page.getByRole('heading', { name }).waitFor();

beforeAll(async () => {
  service = await servedService();
  await addUser(service, 'ada', ['TASK-ADMIN']);
  await addUser(service, 'ben', ['CHAT-USER'], { temporary: true });
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  later(() => browser.close());
  page = await browser.newPage();
  page.on('console', (message) => /Content Security/.test(message.text()) && complaints.push(message.text()));
});

async function signIn(name, password) {
  await page.getByLabel('E-mail').fill(`${name}@example.com`);
  await page.getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
}

const rolesAfter = async (poll) =>
  (await service.request('GET', '/users/me', { key: (await poll()).access_token })).body.roles;

test('a typed code, a wrong password and then the right one', async () => {
  const { verification_uri, user_code, poll } = await startCode(service);
  await page.goto(verification_uri);
  await page.getByLabel('Code').fill(user_code.toLowerCase());
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.getByRole('button', { name: 'Confirm' }).click();
  await signIn('ada', 'not the password');
  expect(await page.getByRole('alert').textContent()).toContain('wrong');
  await signIn('ada', PASSWORD);
  await heading('Signed in');
  expect(await rolesAfter(poll)).toEqual(['TASK-ADMIN']);
});

test('the same browser then signs another user in by the link', async () => {
  const { link, poll } = await startCode(service);
  await page.goto(link);
  await page.getByRole('button', { name: 'Confirm' }).click();
  await signIn('ben', PASSWORD);
  await page.getByLabel('New password').fill('a long new one');
  await page.getByLabel('Repeat it').fill('a long new one');
  await page.keyboard.press('Enter');
  await heading('Signed in');
  expect(await rolesAfter(poll)).toEqual(['CHAT-USER']);
  expect(complaints).toEqual([]);
});
