// Which folder of src/ may import which. `npm run lint` enforces it, for type-only and dynamic imports too.
const FOR_EVERYONE = 'errors pattern text time';
const FOR_FRONT_ENDS =
  'api client config drawing factory formats intake profiles reports rule-types sample-data sheets workflows';

const MAY_IMPORT = {
  // The wire schemas of settings are made of those that connector kinds and rule types declare.
  api: 'connectors rule-types',
  bench: 'api llm',
  checks: 'api llm',
  cli: FOR_FRONT_ENDS,
  client: 'api net',
  config: '',
  connectors: 'api formats net',
  drawing: '',
  factory: 'client config drawing profiles',
  formats: '',
  host: 'api client config llm net rule-types service sources store worker',
  intake: 'api formats',
  llm: 'config net',
  monitoring: 'api',
  net: 'config',
  profiles: 'api client config net',
  reports: 'api drawing rule-types workflows',
  'rule-types': 'api checks llm',
  'sample-data': 'api client config factory formats profiles workflows',
  // A connector reads another guardrail service through the client.
  service: 'api bench checks client config connectors formats intake llm monitoring net rule-types sources store',
  sheets: 'api client connectors formats workflows',
  sources: 'api connectors formats intake net',
  store: 'api config rule-types',
  tui: FOR_FRONT_ENDS,
  worker: 'api client connectors net sources',
  workflows: 'api client config drawing factory formats intake llm profiles rule-types',
};

const oneOf = (names) => `(?:${names.trim().split(/\s+/).join('|')})`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const SHARED_BY_SCREENS = oneOf('keys shell terminal widgets');

export default {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) =>
      forbid(
        `not-allowed-in-${folder}`,
        { path: `^src/${folder}/` },
        { path: '^src/', pathNot: `^src/${oneOf(`${folder} ${FOR_EVERYONE} ${allowed}`)}/` },
      ),
    ),
    forbid(
      'folder-is-not-in-the-table',
      { path: '^src/[^/]+/', pathNot: `^src/${oneOf(Object.keys(MAY_IMPORT).join(' '))}/` },
      { path: '^src/', pathNot: `^src/${oneOf(FOR_EVERYONE)}/` },
    ),
    forbid(
      'sql-belongs-in-store',
      { path: '^src/', pathNot: '^src/store/' },
      { path: '(^|node_modules/)(kysely|pg|@photostructure/sqlite)(/|$)' },
    ),
    forbid(
      'a-check-loads-lazily',
      { path: '^src/rule-types/' },
      { path: '^src/(checks|llm)/', dependencyTypesNot: ['dynamic-import', 'type-only'] },
    ),
    forbid(
      'screens-of-another-area',
      { path: '^src/tui/([^/]+)/', pathNot: '^src/tui/shell/' },
      { path: '^src/tui/', pathNot: `^src/tui/($1|${SHARED_BY_SCREENS})/` },
    ),
    forbid('import-circle', {}, { circular: true }),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    skipAnalysisNotInRules: true,
  },
};
