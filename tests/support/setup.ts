import fc from 'fast-check';
import { afterAll, vi } from 'vitest';
import { theme } from '../../src/drawing/theme.ts';
import { cleanUpAll } from './scratch.ts';

// Test files share a process and its modules, and this file alone is run again for each.
const firstTheme = { ...theme };
afterAll(async () => {
  await cleanUpAll();
  Object.assign(theme, firstTheme);
  vi.useRealTimers().unstubAllEnvs().restoreAllMocks();
});

// Property tests are seeded, so that a run can be repeated. SEED tries other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 7411) });
