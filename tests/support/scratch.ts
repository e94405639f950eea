import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const cleanUps: (() => unknown)[] = [];

/** Runs when the test file ends, latest first. */
export function later(cleanUp: () => unknown) {
  cleanUps.push(cleanUp);
}

export async function cleanUpAll() {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'handrail-test-'));
  later(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(name: string, content: string | Buffer) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}
