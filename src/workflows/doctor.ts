import { statSync } from 'node:fs';
import { OWN_FILTER_NAMES, queryInferences } from '../api/inferences/inferences.ts';
import { getHealth } from '../api/server.ts';
import { descriptionOf, offers } from '../client/capabilities.ts';
import type { Client } from '../client/client.ts';
import { isLoopback } from '../config/address.ts';
import { databaseOf, type Environment } from '../config/paths.ts';
import { type RemoteTarget, type Target, titleOf } from '../config/target.ts';
import { VERSION } from '../config/version.ts';
import { theme } from '../drawing/theme.ts';
import { messageOf } from '../errors/input-error.ts';
import type { Connection, Factory } from '../factory/factory.ts';
import { credentialFile } from '../profiles/credential-file.ts';
import { describeRuleType } from '../rule-types/registry.ts';
import { credentialInWords, type Identity, identify } from './account/identity.ts';
import { enginesOf } from './tasks/engines.ts';

export interface Diagnosis {
  readonly check: string;
  readonly result: 'Pass' | 'Fail' | 'Skipped';
  readonly detail: string;
}

type Step = readonly [check: string, run: () => Promise<string>];

function terminalOf({ stdout, env }: Factory): string {
  if (!stdout.isTTY) return 'not a terminal; commands print tab-separated rows';
  const colours = env.NO_COLOR ? 2 : 2 ** (stdout.getColorDepth?.(env) ?? 1);
  return `${stdout.columns}x${stdout.rows}, ${colours > 2 ? colours : 'no'} colours, ${theme.unicode ? 'UTF-8' : 'ASCII'}`;
}

async function abilitiesOf(client: Client): Promise<string> {
  const description = await descriptionOf(client);
  const lacking = [];
  for (const name of OWN_FILTER_NAMES) if (!(await offers(client, queryInferences, name))) lacking.push(name);
  const product = description ? `${description.info.title} ${description.info.version}` : 'no API description';
  return lacking.length > 0
    ? `${product}; filtered on this side: ${lacking.join(', ')}`
    : `${product}; every filter runs on the server`;
}

function routeTo({ url, caFile }: RemoteTarget, env: Environment): string {
  const { protocol, hostname } = new URL(url);
  const variables = ['http_proxy', 'HTTP_PROXY'];
  const variable = (protocol === 'https:' ? ['https_proxy', 'HTTPS_PROXY', ...variables] : variables).find(
    (name) => env[name],
  );
  const way =
    variable && !isLoopback(hostname) ? `through the proxy in ${variable}, unless NO_PROXY lists it` : 'direct';
  return `${way}; ${protocol === 'http:' ? 'not encrypted' : `TLS${caFile ? `, trusting ${caFile} too` : ''}`}`;
}

function signInSteps({ folders }: Factory, target: RemoteTarget, connect: () => Promise<Connection>): Step[] {
  async function provider(): Promise<string> {
    const { account } = await connect();
    try {
      const { metadata, clientIds = [] } = (await account?.findProvider()) ?? {};
      const codes = metadata?.device_authorization_endpoint ? 'offers' : 'does not offer';
      return `${metadata?.issuer} ${codes} sign-in by code; clients to try: ${clientIds.join(', ')}`;
    } catch (error) {
      if (account?.credentials.current()?.kind !== 'api-key') throw error;
      return `not needed with an API key. ${messageOf(error)}`;
    }
  }
  async function credential(): Promise<string> {
    const path = credentialFile(folders, target);
    const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? 0;
    if (process.platform !== 'win32' && (mode & 0o077) !== 0)
      throw new Error(`${path} is open to other users. Run: chmod 600 on it.`);
    return credentialInWords(await connect());
  }
  return [
    ['Provider', provider],
    ['Credential', credential],
  ];
}

function accessOf({ name, roles, isAdmin, hasChatAccess }: Identity): string {
  const areas = [isAdmin && 'the admin screens', hasChatAccess && 'chat'].filter(Boolean).join(' and ');
  if (roles.length > 0 && roles.every((role) => role.toUpperCase() === 'ADMIN-KEY'))
    return `${name} is an admin key, which may only manage keys. Create one to work with: handrail api-key create NAME --role TASK-ADMIN`;
  return `${name} (${roles.join(', ') || 'no roles'}); may open ${areas || 'no screen'}`;
}

async function enginesInWords(client: Client): Promise<string> {
  const engines = await enginesOf(client);
  const problems = engines.flatMap(({ problem }) => problem ?? []);
  if (problems.length > 0) throw new Error(problems.join(' '));
  return (
    engines.map(({ rule_type, engine }) => `${describeRuleType(rule_type).alias}: ${engine}`).join(', ') ||
    "the server's own"
  );
}

/** Each step of reaching a service. After a failure the later steps are skipped, since they would only repeat it. */
export async function diagnose(
  factory: Factory,
  target: Target,
  connect: () => Promise<Connection>,
): Promise<{ diagnoses: Diagnosis[]; failure?: unknown }> {
  const steps: Step[] = [
    ['Handrail', async () => `${VERSION} on Node ${process.versions.node}`],
    ['Terminal', async () => terminalOf(factory)],
    target.kind === 'embedded'
      ? ['Store', () => factory.host.inspectStore(databaseOf(factory.folders, target.name))]
      : ['Route', async () => routeTo(target, factory.env)],
    [
      'Server',
      async () => `${titleOf(target)} answers "${(await (await connect()).client.call(getHealth, {})).message}"`,
    ],
    ['API', async () => abilitiesOf((await connect()).client)],
    ...(target.kind === 'remote' ? signInSteps(factory, target, connect) : []),
    ['Identity', async () => accessOf(await identify(await connect()))],
    ['Engines', async () => enginesInWords((await connect()).client)],
  ];
  const diagnoses: Diagnosis[] = [];
  let failure: unknown;
  for (const [check, run] of steps) {
    try {
      diagnoses.push(
        failure ? { check, result: 'Skipped', detail: '' } : { check, result: 'Pass', detail: await run() },
      );
    } catch (error) {
      failure = error;
      diagnoses.push({ check, result: 'Fail', detail: messageOf(error) });
    }
  }
  return { diagnoses, failure };
}
