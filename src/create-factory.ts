import { databaseOf, foldersOf } from './config/paths.ts';
import { SettingsError } from './config/settings-error.ts';
import type { Target } from './config/target.ts';
import type { Factory } from './factory/factory.ts';
import type { Embedded } from './host/embedded.ts';
import type { Purpose } from './llm/local/catalogue.ts';

type Process = Pick<Factory, 'env' | 'stdin' | 'stdout' | 'stderr' | 'signal'>;

export function createFactory(process: Process): Factory {
  const { env, signal } = process;
  const folders = foldersOf(env);

  async function reach(target: Target, threaded: boolean): Promise<Embedded> {
    if (target.kind === 'remote') return (await import('./net/network.ts')).openNetwork(env, target.caFile);
    const path = target.database ?? databaseOf(folders, target.name);
    return threaded
      ? (await import('./host/threaded.ts')).embedInThread(path, env)
      : (await import('./host/embedded.ts')).embed(path, env);
  }

  const factory: Factory = {
    env,
    folders,
    signal,
    // Node builds each standard stream when it is first touched, which costs milliseconds.
    get stdin() {
      return process.stdin;
    },
    get stdout() {
      return process.stdout;
    },
    get stderr() {
      return process.stderr;
    },
    host: {
      serve: async (options) =>
        (await import('./host/serve.ts')).serve({
          ...options,
          env,
          adminKey: env.HANDRAIL_ADMIN_KEY,
          log: process.stderr,
        }),
      work: async (request) => (await import('./host/work.ts')).work(request, env, signal),
      listWeights: async () => (await import('./host/weights.ts')).listWeights(env),
      pullWeights: async (purpose, request) =>
        (await import('./host/weights.ts')).pullWeights(env, purpose as Purpose, request),
      removeWeights: async (purpose) => (await import('./host/weights.ts')).removeWeights(env, purpose as Purpose),
      backups: () => import('./host/backups.ts'),
      removeStore: async (path) => (await import('./host/store-files.ts')).removeStore(path),
      inspectStore: async (path) => (await import('./host/store-files.ts')).inspectStore(path),
    },
    async connect(target, { threaded = false, ...options } = {}) {
      const [{ transport, close }, { Client }] = await Promise.all([
        reach(target, threaded),
        import('./client/client.ts'),
      ]);
      const common = { ...options, transport, signal, project: target.project };
      if (target.kind === 'embedded') {
        return { target, close, client: new Client({ ...common, baseUrl: `http://${target.name}`, embedded: true }) };
      }
      const account = (await import('./profiles/account.ts')).accountOn(folders, target, transport);
      const readOnly = options.readOnly || target.readOnly;
      const engineLimits = { modelRules: target.modelRules, ruleCacheSeconds: target.ruleCacheSeconds };
      const client = new Client({
        ...common,
        baseUrl: target.url,
        credentials: account.credentials,
        readOnly,
        engineLimits,
      });
      if (target.project && (await (await import('./workflows/account/projects.ts')).lacksProjects(client))) {
        await close();
        throw new SettingsError('This server has no projects, and would ignore the one that is named.');
      }
      return { target, close, account, client };
    },
    async openConsole(request) {
      // The service's thread starts first, so that it loads while Ink does.
      const connection = await factory.connect(request.target, { readOnly: request.readOnly, threaded: true });
      try {
        await (await import('./tui/start.tsx')).startConsole(factory, connection, request);
      } finally {
        await connection.close();
      }
    },
  };
  return factory;
}
