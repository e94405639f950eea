import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../package.json' with { type: 'json' };
import { chunkGroups } from './chunk-groups.js';

// Ink loads React's developer tools only when DEV is set, and users never need them.
const withoutDevTools = {
  name: 'without-dev-tools',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/devtools\.js$/ }, ({ path }) => ({ path, namespace: 'empty' }));
    bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

// Importing node:process as a module reads each of its properties, which opens all three standard streams.
const globalProcess = {
  name: 'global-process',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:process$/ }, ({ importer, kind }) =>
      kind === 'import-statement' && importer.includes('chalk') ? { path: 'process', namespace: 'global' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'global' }, () => ({ contents: 'export default globalThis.process;' }));
  },
};

// The AWS SDK loads its parts with import(), and a chunk that is made from CommonJS has no named exports.
const awsAsModules = {
  name: 'aws-as-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /^@(aws-sdk|smithy)\/[\w-]+$/ }, async ({ path, kind, resolveDir }) => {
      const found = await bundler.resolve(`${path}/package.json`, { kind, resolveDir });
      return { path: join(dirname(found.path), 'dist-es/index.js'), sideEffects: false };
    });
  },
};

/** esbuild's options for any program of ours. Only what has a native or WebAssembly part stays outside the bundle. */
export const BUNDLING = {
  absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
  bundle: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // zod is installed only for the exported types.
  external: Object.keys(manifest.dependencies).filter((name) => name !== 'zod'),
  // write-file-atomic puts `__filename`, which a module does not have, into the hash that names its drafts.
  define: { 'process.env.NODE_ENV': '"production"', __filename: 'import.meta.url' },
  banner: {
    js: "import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);",
  },
  plugins: [withoutDevTools, globalProcess, awsAsModules, chunkGroups],
  logLevel: 'warning',
};
