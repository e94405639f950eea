import { GATEWAY_PREFIX } from '../../api/gateway/calls.ts';
import { DEFAULT_PORT } from '../../config/address.ts';
import type { Target } from '../../config/target.ts';
import { shellWord } from '../../text/shell-words.ts';

export interface GatewayAddress {
  /** For an OpenAI SDK. */
  readonly base_url: string;
  /** For an Anthropic SDK and for LiteLLM, which add the rest themselves. */
  readonly root_url: string;
  /** Each reads the application's key from APP_KEY. HANDRAIL_API_KEY would also change what this program's commands do. */
  readonly examples: { readonly curl: string; readonly python: string; readonly node: string };
}

/** A name that needs no escaping in an address, and that no client would take for a step up the path. */
const PLAIN_NAME = /^\w[\w.-]*$/;
const SAMPLE_CALL = JSON.stringify({ model: 'MODEL', messages: [{ role: 'user', content: 'Hello' }] });

/** Where an application reaches a task's gateway. For an embedded service, that is where `handrail serve` listens. */
export function gatewayAddress(target: Target, task: { readonly id: string; readonly name: string }): GatewayAddress {
  const server = target.kind === 'remote' ? target.url.replace(/\/+$/, '') : `http://127.0.0.1:${DEFAULT_PORT}`;
  const root = `${server}${GATEWAY_PREFIX}/${PLAIN_NAME.test(task.name) ? task.name : task.id}`;
  const base = `${root}/v1`;
  const curl = [
    `curl ${shellWord(`${base}/chat/completions`)}`,
    `  -H "Authorization: Bearer $APP_KEY" -H 'Content-Type: application/json'`,
    `  -d '${SAMPLE_CALL}'`,
  ];
  return {
    base_url: base,
    root_url: root,
    examples: {
      curl: curl.join(' \\\n'),
      python: `client = OpenAI(base_url=${JSON.stringify(base)}, api_key=os.environ["APP_KEY"])`,
      node: `const client = new OpenAI({ baseURL: ${JSON.stringify(base)}, apiKey: process.env.APP_KEY });`,
    },
  };
}
