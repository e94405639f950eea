import { shell } from './cli.ts';
import { ADMIN_KEY, servedService } from './service.ts';

/** A shell whose commands go over HTTP to a service of its own, on the database under test. */
export async function servedShell(options = {}) {
  const service = await servedService(options);
  return { ...shell({ HANDRAIL_URL: service.url, HANDRAIL_API_KEY: ADMIN_KEY }), service };
}
