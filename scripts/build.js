// Bundles src/ into dist/: one small entry, and a chunk for each part that loads on demand.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { BUNDLING } from './bundling.js';

rmSync(new URL('../dist', import.meta.url), { recursive: true, force: true });
await build({
  ...BUNDLING,
  entryPoints: {
    main: 'src/main.ts',
    'service-thread': 'src/host/service-thread.ts',
    'helper-process': 'src/service/engines/helper-process.ts',
  },
  outdir: 'dist',
  splitting: true,
});
