import { shell } from './cli.ts';
import { mailServer } from './receivers.ts';
import { scratchFolder } from './scratch.ts';
import { servedShell } from './served-shell.ts';
import { PASSWORD, tokensOf } from './sign-in.ts';

/** A served service with mail, its operator's shell, and a way to add signed-in users. */
export async function team(options = {}) {
  const mail = await mailServer();
  const settings = {
    env: { ...mail.env, HANDRAIL_SECRET_KEY: 'k'.repeat(32), HANDRAIL_HOME: scratchFolder() },
    ...options,
  };
  const operator = await servedShell(settings);
  const holding = (key: string) => {
    const own = shell({ HANDRAIL_URL: operator.service.url, HANDRAIL_API_KEY: key });
    return { ...own, key, json: async (line: string) => (await own.handrail(`${line} --json`)).json };
  };
  const signedIn = async (name: string) => holding((await tokensOf(operator.service, name)).access_token);
  async function user(name: string, flags: string) {
    const { code, err } = await operator.handrail(`user create ${name}@example.com ${flags}`, { input: PASSWORD });
    if (code !== 0) throw new Error(err);
    return signedIn(name);
  }
  return {
    ...operator,
    ...mail,
    settings,
    holding,
    signedIn,
    user,
    visitor: shell({ HANDRAIL_URL: operator.service.url }),
  };
}
