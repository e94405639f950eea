import { getMe } from '../api/account.ts';
import { OWN_FILTER_NAMES, queryInferences } from '../api/inferences.ts';
import { getHealth } from '../api/server.ts';
import { descriptionOf, offers } from '../client/capabilities.ts';
import type { Client } from '../client/client.ts';
import { databaseOf } from '../config/paths.ts';
import type { Target } from '../config/target.ts';
import { VERSION } from '../config/version.ts';
import { messageOf } from '../text/input-error.ts';
import { theme } from '../text/theme.ts';
import type { Factory } from './factory.ts';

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

/** Each step of reaching a service. After a failure the later steps are skipped, since they would only repeat it. */
export async function diagnose(
  factory: Factory,
  target: Target,
  connect: () => Promise<Client>,
): Promise<{ diagnoses: Diagnosis[]; failure?: unknown }> {
  const steps: Step[] = [
    ['Handrail', async () => `${VERSION} on Node ${process.versions.node}`],
    ['Terminal', async () => terminalOf(factory)],
    target.kind === 'embedded'
      ? ['Store', () => factory.host.inspectStore(databaseOf(factory.folders, target.name))]
      : ['Credential', async () => (target.apiKey ? 'an API key from HANDRAIL_API_KEY' : 'none')],
    ['Server', async () => `${target.name} answers "${(await (await connect()).call(getHealth, {})).message}"`],
    ['API', async () => abilitiesOf(await connect())],
    [
      'Identity',
      async () => {
        const { user_id, roles } = await (await connect()).call(getMe, {});
        return `${user_id} (${roles.join(', ') || 'no roles'})`;
      },
    ],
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
