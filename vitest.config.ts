import { defineConfig } from 'vitest/config';

// `*.peer.test.*` files need the reference data or other programs; `.ci/run` provides those.
const PEER_TESTS = 'tests/**/*.peer.test.{ts,tsx}';
// `*.long.test.ts` files need only Node, but would take `npm test` past two minutes. `.ci/run` runs them.
const LONG_TESTS = 'tests/**/*.long.test.ts';
const POSTGRES_ONLY = 'tests/**/*.postgres.test.ts';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    env: { TZ: 'UTC' },
    setupFiles: ['tests/support/setup.ts'],
    projects: [
      {
        extends: true,
        test: {
          name: 'self-contained',
          include: ['tests/**/*.test.{ts,tsx}'],
          exclude: [PEER_TESTS, LONG_TESTS, POSTGRES_ONLY],
          // Loading and warming up the program for each file would take longer than its tests.
          isolate: false,
        },
      },
      { extends: true, test: { name: 'long', include: [LONG_TESTS] } },
      { extends: true, test: { name: 'peers', include: [PEER_TESTS] } },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: ['tests/{store,service,client,contract}/**/*.test.ts', 'tests/release/store.long.test.ts'],
          exclude: ['tests/service/*.peer.test.ts'],
          globalSetup: ['tests/support/start-postgres.ts'],
        },
      },
    ],
  },
});
