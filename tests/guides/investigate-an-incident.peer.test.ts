import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openGuide } from '../support/guide.ts';

test("the guide's keys lead from an alert to its evidence, on a terminal of 80x24", async () => {
  const guide = await openGuide('docs/guides/investigate-an-incident.md', { columns: 80, rows: 24 });
  for (const heading of guide.unread()) await guide.follow(heading);
  await guide.quitConsole();

  const exported = readFileSync(join(guide.cwd, 'inferences.jsonl'), 'utf8');
  const rows = exported
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(exported).not.toContain('@example.org');
  for (const row of rows) {
    expect(row.inference_response.message).toMatch(/^The last buyer was \*+/);
    expect(row.conversation_id).toMatch(/^chat-/);
    expect(row.user_id).toMatch(/^user-/);
  }
  expect(rows[0].inference_feedback).toContainEqual(expect.objectContaining({ rule_name: 'Personal data', score: 1 }));
  expect(await guide.run(`${guide.terminal.clipboard} --jq length 2>/dev/null`)).toBe(String(rows.length));
  expect(await guide.run(`handrail alert list --task support-bot --profile demo --jq 'map(.status)[]'`)).toBe(
    'resolved',
  );
}, 120_000);
