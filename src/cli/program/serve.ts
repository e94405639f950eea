import { once } from 'node:events';
import type { Option } from 'commander';
import { ROLES } from '../../api/permissions.ts';
import { baseUrlOf, DEFAULT_PORT, isLoopback, requireEncrypted } from '../../config/address.ts';
import { InputError } from '../../errors/input-error.ts';
import type { ServeRequest } from '../../factory/factory.ts';
import { databaseFor, databaseOption } from '../machine/database-flag.ts';
import { option, repeatable, wholeNumber } from '../options.ts';
import type { Verb } from '../verb.ts';
import { allowOptions } from './allow-options.ts';

type Flags = Omit<ServeRequest, 'database'> & { readonly database?: string; readonly groupRole?: string[] };

const providerOptions = (): Option[] => [
  option('--audience <name>', 'audience that those tokens must name, and that clients ask for (default: handrail)'),
  option('--client-id <id>', "that provider's client for users to sign in with (default: handrail)"),
  option('--scope <scopes>', 'scopes that clients ask for, with spaces between them'),
  option('--roles-claim <claim>', 'claim that lists the roles (default: realm_access.roles)'),
  option('--groups-claim <claim>', 'claim that lists the groups (default: groups)'),
  repeatable('--group-role <group=role>', 'give a role to the members of a group'),
];

/** A group's name may hold an equals sign, as one from LDAP does. */
function groupRoleIn(pair: string): { group: string; role: string } {
  const [, group, typed = ''] = /^(.+)=(.+)$/.exec(pair) ?? [];
  const role = ROLES.find((known) => known === typed.toUpperCase());
  if (group && role) return { group, role };
  throw new InputError(`Write --group-role as GROUP=ROLE, with one of: ${ROLES.join(', ')}.`);
}

export const command: Verb<Flags> = {
  usage: '',
  summary: 'Serve the API over HTTP',
  details:
    'Every route that gives data needs a credential. HANDRAIL_ADMIN_KEY, if set, is an admin API key. ' +
    'Without --issuer the service signs its own users in: add them with handrail user create.',
  options: [
    option('--host <address>', 'address to listen on').default('127.0.0.1'),
    option('--port <port>', 'port to listen on; 0 picks a free one')
      .default(DEFAULT_PORT)
      .argParser(wholeNumber(0, 65_535)),
    databaseOption(),
    option('--public-url <url>', 'address at which users reach it, behind a proxy'),
    ...allowOptions('gateways, webhooks, connectors and prediction endpoints'),
    option('--sign-up <terms-url>', 'let anyone sign up, under the terms at this address').conflicts('issuer'),
    option('--issuer <url>', 'accept the tokens of this OpenID provider'),
    ...providerOptions(),
  ],
  examples: [
    'HANDRAIL_ADMIN_KEY=$(openssl rand -hex 32) handrail serve',
    'handrail serve --database postgres://handrail@db/handrail --public-url https://guardrails.example.com',
    'handrail serve --issuer https://sso.example.com/realms/staff',
  ],
  async run(invocation, given) {
    const { host, port, database, allow, allowFolder, allowAwsCredentials, signUp } = given;
    const { audience, clientId, scope, rolesClaim, groupsClaim, groupRole } = given;
    const { factory, flags } = invocation;
    // An empty host would mean every address.
    if (host.trim() === '') throw new InputError('--host must not be empty.');
    const issuer = given.issuer === undefined ? undefined : baseUrlOf(given.issuer, '--issuer');
    const publicUrl = given.publicUrl === undefined ? undefined : baseUrlOf(given.publicUrl, '--public-url');
    if (issuer) requireEncrypted(new URL(issuer), flags.allowHttp);
    const stray = providerOptions().find((each) => each.attributeName() in given);
    if (stray && !issuer) throw new InputError(`${stray.long} goes with --issuer.`);
    const { caFile, allowHttp } = flags;
    const location = databaseFor(invocation, database);
    const serving = await factory.host.serve({
      host,
      port,
      database: location,
      signUp,
      allow,
      allowFolder,
      allowAwsCredentials,
      issuer,
      audience,
      clientId,
      scope,
      rolesClaim,
      groupsClaim,
      groupRoles: groupRole?.map(groupRoleIn),
      publicUrl,
      caFile,
      allowHttp,
    });
    invocation.note(`Serving ${serving.database} at ${serving.url}`);
    if (!isLoopback(host) && !publicUrl?.startsWith('https:'))
      invocation.note('This is plain HTTP beyond this machine: put a TLS proxy in front of it, and pass --public-url.');
    invocation.note(
      issuer
        ? `Users sign in at ${issuer}.`
        : `Users sign in with: handrail auth login --url ${publicUrl ?? serving.url}  (handrail user create adds one)`,
    );
    if (!factory.signal.aborted) await once(factory.signal, 'abort');
    await serving.close();
  },
};
