import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { scriptedProvider } from '../support/outside-provider.ts';
import { servedService } from '../support/service.ts';

// Each provider is a mock that answers as that provider's documents say.

const API = 'https://guardrails.example.com';
const SCOPE = 'api://app/.default';

/** `tokenFor` is given the request that named the scope and the audience. */
async function providerLike({ tokenFor, device = (_) => ({}) }) {
  let asked = {};
  const provider = await scriptedProvider({
    '/device'(form) {
      asked = form;
      return {
        device_code: 'd',
        user_code: 'U',
        verification_uri: provider.url,
        expires_in: 50,
        interval: 0.01,
        ...device(form),
      };
    },
    async '/token'(form) {
      const claims = tokenFor(form.device_code ? asked : form);
      return { access_token: claims ? await provider.token(claims) : 'opaque', token_type: 'Bearer', expires_in: 5 };
    },
  });
  return provider;
}

const AUTH0 = { serving: { audience: API }, tokenFor: ({ audience }) => audience && { aud: [audience, 'userinfo'] } };
const ENTRA = {
  serving: { audience: 'app', clientId: 'app', scope: SCOPE },
  tokenFor: ({ scope = '' }) => ({
    aud: scope.split(' ').includes(SCOPE) ? 'app' : 'graph',
    scope: undefined,
    azpacr: '0',
  }),
};

test.each([
  ['Auth0', AUTH0],
  ['Entra ID', ENTRA],
])(
  '%s is asked for what the server announces, by a user and by a client that renews',
  async (_, { serving, tokenFor }) => {
    const provider = await providerLike({ tokenFor });
    const { url } = await servedService({ issuer: provider.url, ...serving });
    const user = shell();
    expect((await user.handrail(`auth login --url ${url}`)).code).toBe(0);
    const client = shell();
    const env = { HANDRAIL_URL: url, HANDRAIL_CLIENT_ID: 'ci', HANDRAIL_CLIENT_SECRET: 's' };
    expect((await client.handrail('auth login', { env })).code).toBe(0);
    expect((await client.handrail('task list')).code).toBe(0);
    const grants = provider.calls.filter(({ form }) => form.grant_type === 'client_credentials');
    expect(grants.length).toBeGreaterThan(1);
    for (const { form } of grants) expect([form.scope, form.audience]).toEqual([serving.scope, serving.audience]);
  },
);

test("a profile's audience wins over the server's, and is kept", async () => {
  const provider = await providerLike(AUTH0);
  const { url } = await servedService({ issuer: provider.url, audience: API });
  const { handrail, given } = shell();
  await given(`profile add p ${url} --audience other`);
  expect((await handrail('auth login --profile p')).err).toContain('does not accept its tokens');
  await given(`profile edit p --audience ${API}`);
  expect((await handrail('auth login --profile p')).code).toBe(0);
});

test("Okta's own form of refusal does not end the search for a client, and is put into words", async () => {
  const unknown = { errorCode: 'invalid_client', errorSummary: "Invalid value for 'client_id' parameter." };
  const provider = await providerLike({
    tokenFor: () => ({}),
    device: ({ client_id }) => (client_id === 'handrail-ui' ? {} : unknown),
  });
  const { url } = await servedService({ issuer: provider.url });
  expect((await shell().handrail(`auth login --url ${url}`)).code).toBe(0);
  expect(provider.calls.find(({ path }) => path === '/device').form.client_id).toBe('handrail');
  expect((await shell().handrail(`auth login --url ${url} --client-id x`)).err).toContain(
    'has no public client named x',
  );
});

test('Google is told apart, with the reason why it cannot be used', async () => {
  const provider = await providerLike({
    tokenFor: () => undefined,
    device: () => ({ verification_uri: undefined, verification_url: 'u' }),
  });
  const { url } = await servedService({ issuer: provider.url });
  expect(await shell().handrail(`auth login --url ${url}`)).toMatchObject({
    code: 4,
    err: expect.stringContaining("Google's sign-in by code"),
  });
});

test('serve refuses a mapping to no role, and provider settings without a provider', async () => {
  const { handrail } = shell();
  expect((await handrail('serve --port 0 --issuer http://127.0.0.1:1 --group-role staff=boss')).err).toContain(
    'GROUP=ROLE',
  );
  expect((await handrail('serve --port 0 --scope s')).err).toContain('--scope goes with --issuer');
});
