import type { Named, Sheet } from '../sheets/sheet.ts';
import type { ACCESS_NOUNS } from './account/access.ts';
import type { Noun } from './verb.ts';

export interface NounEntry {
  readonly name: string;
  readonly summary: string;
  readonly load: () => Promise<Noun>;
}

async function sheetNoun<Row extends Named>(loading: Promise<Sheet<Row>>): Promise<Noun> {
  return { verbs: (await import('./sheet-verbs.ts')).verbsOf(await loading) };
}

const access = (name: keyof typeof ACCESS_NOUNS, summary: string): NounEntry => ({
  name,
  summary,
  load: async () => (await import('./account/access.ts')).ACCESS_NOUNS[name],
});

/** The first word of every command, by the heading that `--help` lists it under. Only the noun that is typed gets loaded. */
export const NOUNS: Readonly<Record<string, readonly NounEntry[]>> = {
  'Guardrails:': [
    { name: 'task', summary: 'Manage tasks', load: () => import('./tasks/task.ts') },
    { name: 'rule', summary: "Manage a task's rules and the default rules", load: () => import('./tasks/rule.ts') },
    {
      name: 'validate',
      summary: "Check prompts and responses against a task's rules",
      load: () => import('./inferences/validate.ts'),
    },
    {
      name: 'gateway',
      summary: 'Guard an application by changing its base URL',
      load: () => import('./gateway/gateway.ts'),
    },
    { name: 'inference', summary: 'Review logged inferences', load: () => import('./inferences/inference.ts') },
    {
      name: 'policy',
      summary: 'Keep tasks and rules in a file: plan, back-test, apply',
      load: () => import('./policy/policy.ts'),
    },
    { name: 'chat', summary: 'Talk to a model through the rules', load: () => import('./chat/chat.ts') },
    { name: 'doc', summary: 'Manage the documents that chat draws on', load: () => import('./chat/doc.ts') },
  ],
  'Evaluation and monitoring:': [
    { name: 'bench', summary: 'Score models and prompts against test suites', load: () => import('./bench/bench.ts') },
    {
      name: 'model',
      summary: 'Monitor ML models: drift, performance, explanations',
      load: () => import('./monitoring/model.ts'),
    },
    { name: 'alert', summary: 'Watch tasks and models, and tell someone', load: () => import('./alerts/alert.ts') },
    {
      name: 'connector',
      summary: 'Reach folders, buckets, warehouses and guardrail servers',
      load: () => sheetNoun(import('../sheets/connectors/connectors.ts').then(({ CONNECTORS }) => CONNECTORS)),
    },
    {
      name: 'dataset',
      summary: 'Feed a model or the log from a connector',
      load: () => sheetNoun(import('../sheets/connectors/datasets.ts').then(({ DATASETS }) => DATASETS)),
    },
    {
      name: 'data-plane',
      summary: 'Reach data that the service cannot, through a worker',
      load: () => sheetNoun(import('../sheets/connectors/data-planes.ts').then(({ DATA_PLANES }) => DATA_PLANES)),
    },
    {
      name: 'job',
      summary: 'Follow background jobs',
      load: () => sheetNoun(import('../sheets/connectors/jobs.ts').then(({ JOBS }) => JOBS)),
    },
  ],
  'Servers and access:': [
    { name: 'auth', summary: 'Sign in and out', load: () => import('./account/auth.ts') },
    { name: 'profile', summary: 'Save servers and switch between them', load: () => import('./account/profile.ts') },
    { name: 'api-key', summary: 'Manage API keys', load: () => import('./account/api-key.ts') },
    { name: 'user', summary: "Manage a service's users", load: () => import('./account/user.ts') },
  ],
  'Teams:': [
    access('account', 'Manage your own account'),
    access('org', 'Choose an organisation'),
    access('workspace', 'Manage workspaces'),
    access('project', 'Manage projects, and choose one'),
    access('member', 'Invite people, and manage service accounts'),
    access('group', 'Manage groups of members'),
    access('role', 'See the roles, and bind them'),
    access('usage', 'Show usage against the plan'),
    access('audit', 'Review who changed what'),
  ],
  'The program:': [
    { name: 'open', summary: 'Open the console at a location', load: () => import('./program/open.ts') },
    { name: 'demo', summary: 'Make sample data and look around in it', load: () => import('./program/demo.ts') },
    { name: 'serve', summary: 'Serve the API over HTTP', load: () => import('./program/serve.ts') },
    { name: 'worker', summary: "Run a data plane's jobs", load: () => import('./program/worker.ts') },
    {
      name: 'config',
      summary: "This machine's settings, such as its language model",
      load: () => import('./machine/config.ts'),
    },
    {
      name: 'weights',
      summary: 'Manage local models for the checks and for chat',
      load: () => import('./machine/weights.ts'),
    },
    { name: 'db', summary: 'Back up, restore and copy the store', load: () => import('./machine/db.ts') },
    { name: 'doctor', summary: 'Check the set-up and the connection', load: () => import('./program/doctor.ts') },
    { name: 'api', summary: 'Send one request to the API', load: () => import('./program/api.ts') },
    {
      name: 'completion',
      summary: 'Print a completion script for bash, zsh or fish',
      load: () => import('./completion/completion.ts'),
    },
  ],
};
