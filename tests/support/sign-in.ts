import { formBrowser } from './browser.ts';

export const PASSWORD = 'correct horse battery';
export const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';

export async function addUser(service, name: string, roles: string[], more = {}) {
  const body = {
    email: `${name}@example.com`,
    password: PASSWORD,
    temporary: false,
    roles,
    firstName: '',
    lastName: '',
  };
  const { status, body: user } = await service.request('POST', '/users', { body: { ...body, ...more } });
  if (status !== 200) throw new Error(user.detail);
  return user;
}

/** Posts to one of our provider's endpoints, as its public client. */
export async function askProvider({ url }, path: string, fields: object) {
  const body = new URLSearchParams({ client_id: 'handrail-api', ...fields });
  const response = await fetch(`${url}/realms/handrail${path}`, { method: 'POST', body });
  return { status: response.status, ...JSON.parse((await response.text()) || '{}') };
}

export async function startCode(service) {
  const started = await askProvider(service, '/device/auth', { scope: 'openid profile email' });
  const { device_code, verification_uri_complete: link } = started;
  return {
    ...started,
    link,
    poll: (at = service) => askProvider(at, '/token', { grant_type: DEVICE_GRANT, device_code }),
  };
}

/** Confirms a code, which leads to the sign-in form. */
export const signInForm = async (link: string, open = formBrowser()) => (await open(link)).submit();

export const approve = async (link: string, name: string, password = PASSWORD) =>
  (await signInForm(link)).submit({ email: `${name}@example.com`, password });

export async function tokensOf(service, name: string) {
  const { link, poll } = await startCode(service);
  await approve(link, name);
  return poll();
}

/** Runs a login command, and does in the browser what `act` does with the link that it shows. */
export async function loginWith(handrail, line: string, act: (link: string) => Promise<unknown>, options = {}) {
  const stop = new AbortController();
  let acting: Promise<unknown> | undefined;
  const onNote = (text: string) => {
    const link = /^or open (\S+)/.exec(text)?.[1];
    if (link) acting = act(link);
    acting?.catch(() => stop.abort());
  };
  const outcome = await handrail(line, { ...options, onNote, signal: stop.signal });
  await acting;
  return outcome;
}
