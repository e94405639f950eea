import {
  DEFAULT_TIMEOUT_SECONDS,
  type Gateway,
  type GatewayChange,
  LONGEST_TIMEOUT_SECONDS,
  listGateways,
  removeGateway,
  STREAM_MODES,
  setGateway,
} from '../../api/gateway/gateways.ts';
import { requireOffered } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { NotFoundError } from '../../client/errors.ts';
import { quoted } from '../../text/clean.ts';
import { shellWord } from '../../text/shell-words.ts';
import { type GatewayAddress, gatewayAddress } from '../../workflows/gateway/address.ts';
import { findTask } from '../../workflows/tasks/find-task.ts';
import type { Invocation } from '../invocation.ts';
import { choice, type LimitFlags, limitOptions, option, wholeNumber, yesOption } from '../options.ts';
import type { Column } from '../output/columns.ts';
import type { Verb } from '../verb.ts';

type Shown = Gateway & GatewayAddress;

const HOW_TO_SERVE = [
  'The gateway answers while this runs: handrail serve',
  'The base URL assumes its default port. For an upstream on this machine or a private network, add --allow HOST --allow public.',
];

const COLUMNS: Column<Shown>[] = [
  { name: 'task_id', kind: 'id', dataOnly: true, value: (gateway) => gateway.task_id },
  { name: 'task', value: (gateway) => gateway.task_name },
  { name: 'upstream', value: (gateway) => gateway.upstream },
  { name: 'stream', value: (gateway) => gateway.stream },
  { name: 'base_url', value: (gateway) => gateway.base_url },
];

const withAddress = ({ target }: Invocation, gateway: Gateway): Shown => ({
  ...gateway,
  ...gatewayAddress(target, { id: gateway.task_id, name: gateway.task_name }),
});

async function gatewayClient(invocation: Invocation): Promise<Client> {
  const client = await invocation.client();
  await requireOffered(client, listGateways, 'gateway');
  return client;
}

async function gatewayOf(client: Client, reference: string): Promise<Gateway> {
  const task = await findTask(client, reference);
  const gateway = (await client.call(listGateways, {})).find(({ task_id }) => task_id === task.id);
  if (gateway) return gateway;
  throw new NotFoundError(
    `Task ${quoted(task.name)} has no gateway. Add one with: handrail gateway set ${shellWord(task.name)} --upstream URL`,
  );
}

function printGateway(invocation: Invocation, gateway: Shown): Promise<void> {
  return invocation.printer.one(gateway, COLUMNS, [
    { label: 'Task', value: gateway.task_name },
    { label: 'Base URL', value: gateway.base_url },
    { label: 'For Anthropic', value: gateway.root_url },
    { label: 'Upstream', value: gateway.upstream },
    { label: 'Upstream key', value: gateway.has_key ? 'stored' : 'none' },
    { label: 'Stream', value: gateway.stream },
    { label: 'Timeout', value: `${gateway.timeout_seconds} s` },
  ]);
}

const set: Verb<Pick<GatewayChange, 'upstream' | 'stream'> & { timeout?: number }> = {
  usage: 'set <task>',
  summary: 'Give a task a gateway, or change its settings',
  details:
    "The upstream's key is read from HANDRAIL_UPSTREAM_KEY. Without it, the stored key stays for as long as the server is the same. An empty value removes the key.",
  options: [
    option('--upstream <url>', "the model server's base URL"),
    choice(option('--stream <mode>', 'release a stream as it is checked (the default), or whole'), STREAM_MODES),
    option(
      '--timeout <seconds>',
      `how long the upstream may be silent (${DEFAULT_TIMEOUT_SECONDS} at first)`,
    ).argParser(wholeNumber(1, LONGEST_TIMEOUT_SECONDS)),
  ],
  prints: true,
  examples: [
    'handrail gateway set support-bot --upstream https://api.openai.com/v1',
    'handrail gateway set support-bot --stream whole',
  ],
  async run(invocation, { upstream, stream, timeout }, [reference = '']) {
    const client = await gatewayClient(invocation);
    const task = await findTask(client, reference);
    const givenKey = invocation.factory.env.HANDRAIL_UPSTREAM_KEY?.trim();
    const body = { upstream, stream, timeout_seconds: timeout, key: givenKey === '' ? null : givenKey };
    const gateway = await client.call(setGateway, { params: { task_id: task.id }, body });
    invocation.changed(`Set the gateway of ${quoted(task.name)}`);
    await printGateway(invocation, withAddress(invocation, gateway));
    if (client.embedded) for (const line of HOW_TO_SERVE) invocation.note(line);
  },
};

const view: Verb<object> = {
  usage: 'view <task>',
  summary: "Show a task's gateway, with lines to copy for curl, Python and Node",
  prints: true,
  examples: ['handrail gateway view support-bot', 'handrail gateway view support-bot --jq .base_url'],
  async run(invocation, _, [reference = '']) {
    const { printer } = invocation;
    const gateway = withAddress(invocation, await gatewayOf(await gatewayClient(invocation), reference));
    await printGateway(invocation, gateway);
    if (printer.format !== 'table') return;
    const { curl, python, node } = gateway.examples;
    await printer.write(printer.forReader(`\n# curl\n${curl}\n\n# Python\n${python}\n\n# Node\n${node}\n`));
  },
};

const list: Verb<LimitFlags> = {
  usage: 'list',
  aliases: ['ls'],
  summary: 'List the gateways',
  options: limitOptions(),
  prints: true,
  examples: ['handrail gateway list'],
  async run(invocation, flags) {
    const gateways = await (await gatewayClient(invocation)).call(listGateways, {});
    const empty = 'No gateways yet. Add one with: handrail gateway set TASK --upstream URL';
    const rows = gateways.map((gateway) => withAddress(invocation, gateway));
    await invocation.printer.list(rows, { columns: COLUMNS, limit: flags, empty });
  },
};

const remove: Verb<{ yes?: boolean }> = {
  usage: 'remove <task>',
  summary: "Remove a task's upstream and its key; the task stays",
  options: [yesOption()],
  prints: true,
  examples: ['handrail gateway remove support-bot --yes'],
  async run(invocation, { yes }, [reference = '']) {
    invocation.requireConsent(yes);
    const client = await gatewayClient(invocation);
    const gateway = await gatewayOf(client, reference);
    await invocation.confirm(`Remove the gateway of ${quoted(gateway.task_name)} on ${invocation.place}?`, yes);
    await client.call(removeGateway, { params: { task_id: gateway.task_id } });
    invocation.changed(`Removed the gateway of ${quoted(gateway.task_name)}`);
    if (invocation.printer.format !== 'table') await invocation.printer.one(withAddress(invocation, gateway), COLUMNS);
  },
};

export const verbs = [set, view, list, remove];
