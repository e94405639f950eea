import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('../src', import.meta.url));

// A rule type's file may import members of its registry's group, so it must be a member too.
const registry = await readFile(join(SOURCE, 'rule-types/registry.ts'), 'utf8');
const RULE_TYPE_FILES = [...registry.matchAll(/ from '\.\/(.+)\.ts'/g)]
  .map(([, name]) => `rule-types/${name}`)
  .join(' ');

// What nearly every command loads. A member may import other groups, but nothing else that imports its own.
const GROUPS = Object.entries({
  start: 'text/clean errors/input-error config/paths config/settings-error client/errors config/version cli/exit',
  target:
    'config/database-address config/profiles config/address config/saved-file config/target config/projects config/private-file',
  wire: `api/permissions api/fields api/limits api/operation api/ids api/problems api/tasks/rule
    ${RULE_TYPE_FILES} rule-types/registry rule-types/field api/tasks/stages api/tasks/pii-entities api/tasks/tasks`,
  client: `net/transport net/retry-after net/cancellation net/watched-body client/answers client/client client/tasks workflows/naming
    workflows/tasks/find-task`,
  handlers: 'service/http-error service/identity/caller service/route',
  connection: 'store/stored-text store/sqlite/connection',
  store: `store/account/audit store/inferences/search-index store/paging store/shared-reads store/tasks/rules store/tasks/tasks store/writer store/store store/database
    store/ids store/account/credential-owner store/account/project-access store/migrate store/sqlite/pool store/sqlite/store-file store/sqlite/driver store/sqlite/open`,
}).map(([name, members]) => ({ name, members: members.split(/\s+/).map((path) => join(SOURCE, `${path}.ts`)) }));

/** esbuild makes a chunk for each set of users, and each file costs start-up time. Whoever imports one of a group gets it all, in one. */
export const chunkGroups = {
  name: 'chunk-groups',
  setup(bundler) {
    bundler.onResolve({ filter: /^group:/ }, ({ path }) => ({ path: path.slice('group:'.length), namespace: 'group' }));
    bundler.onLoad({ filter: /./, namespace: 'group' }, ({ path }) => ({
      contents: GROUPS.find(({ name }) => name === path)
        .members.map((member) => `import ${JSON.stringify(member)};`)
        .join(''),
      resolveDir: SOURCE,
    }));
    bundler.onLoad({ filter: /\.tsx?$/ }, async ({ path }) => {
      if (!path.startsWith(SOURCE)) return undefined;
      const text = await readFile(path, 'utf8');
      const imported = [...text.matchAll(/^import (?!type )[^;]*? from '(\.[^']+)'/gm)].map(([, name]) =>
        resolve(dirname(path), name),
      );
      const groups = GROUPS.filter(
        ({ members }) => !members.includes(path) && imported.some((each) => members.includes(each)),
      );
      return {
        contents: groups.map(({ name }) => `import 'group:${name}';`).join('') + text,
        loader: path.endsWith('x') ? 'tsx' : 'ts',
      };
    });
  },
};
