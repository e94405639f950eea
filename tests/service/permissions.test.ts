import { beforeAll, expect, test } from 'vitest';
import * as z from 'zod';
import { OPERATIONS } from '../../src/api/operations.ts';
import { scriptedProvider } from '../support/outside-provider.ts';
import { keywordRule, servedService } from '../support/service.ts';

const ROLES = {
  A: 'ORG-ADMIN',
  T: 'TASK-ADMIN',
  U: 'ORG-AUDITOR',
  D: 'DEFAULT-RULE-ADMIN',
  V: 'VALIDATION-USER',
  C: 'CHAT-USER',
  N: 'TENANT-USER',
  X: 'SOME-OTHER-ROLE',
};

// Who may call what, written out apart from the service's own table. The first line that fits a route counts.
const EXPECTED: [RegExp, string][] = [
  [/^GET \/(health|openapi\.json|auth\/config)$/, 'public'],
  [/^POST \/api\/v2\/task$/, 'public'],
  [/^GET \/users\/(me|permissions\/check)$/, 'ATUDVCNX'],
  [/^GET .*default_task/, 'AU'],
  [/default_task/, 'A'],
  [/\/chat\//, 'ATC'],
  [/rule_changes\/task/, 'ATN'],
  [/rule_changes/, 'AD'],
  [/^GET .*v1\/(connectors|datasets)$|^GET .*v1\/alert|preview$/, 'ATU'],
  [/v1\/(connectors|datasets)/, 'A'],
  [/v1\/alert/, 'AT'],
  [/models.*endpoint$/, 'A'],
  [/models.*\/(inferences|ground_truth)$/, 'ATV'],
  [/^GET .*v1\/(model|jobs)|^POST .*(models\/\{model_id\}\/|settle)/, 'ATU'],
  [/v1\/(model|jobs)/, 'AT'],
  [/v1\/inferences/, 'ATUN'],
  [/^GET .*bench/, 'ATU'],
  [/bench/, 'AT'],
  [/batches\//, 'ATUDVCNX'],
  [/engines$/, 'ATUDVCNX'],
  [/^GET \/(users|auth\/api_keys)/, 'AU'],
  [/ \/(users|auth\/api_keys|api\/handrail\/v1\/batches)/, 'A'],
  [/^POST \/api\/v2\/validate_prompt/, 'AT'],
  [/^POST .*(validate|feedback)/, 'ATVCN'],
  [/^GET .*default_rules/, 'ATUDN'],
  [/default_rules/, 'AD'],
  [/usage/, 'AUN'],
  [/^GET \/api\/v2\/(tasks|inferences|feedback)|\/search$/, 'ATUN'],
  [/ \/api\/v2\/task/, 'ATN'],
];

const ID = '00000000-0000-4000-8000-000000000000';
// A request is understood before it is authorised, so each needs a body that its schema takes.
const BODY = {
  ...keywordRule('r', 'k'),
  ...{ enabled: true, prompt: 'p', response: 'r', checks: [keywordRule('r', 'k')] },
  ...{ target: 'context', score: 1, reason: '', kind: 'inferences', rows: [], chunks: 0 },
  ...{ user_prompt: 'p', conversation_id: 'c', file_ids: [], task_id: ID },
  ...{ task: { id: ID }, check: keywordRule('r', 'k'), texts: [] },
  ...{ url: null, by: 'day', attribute: 'a', inference_number: 0 },
  ...{ schema: { output_type: 'custom', attributes: [{ name: 'a', role: 'input', kind: 'numeric' }] } },
  ...{ scorer: 'exact_match', cases: [] },
  ...{ email: 'a@example.com', password: 'x'.repeat(10), roles: ['ORG-AUDITOR'], firstName: '', lastName: '' },
};

const OWN_BODIES: [RegExp, object][] = [
  [/models/, { rows: [{ partner_inference_id: 1, ground_truth: 1 }] }],
  [/alert/, { metric: 'volume', bound: 'upper', threshold: 1, status: 'new', kind: 'email', url: undefined }],
  [/connectors/, { settings: { kind: 'folder', path: '/' }, secret: 's', kind: 'connector_check' }],
  [/datasets/, { connector_id: ID, kind: 'fetch_data' }],
];

let service;
let provider;
beforeAll(async () => {
  provider = await scriptedProvider();
  service = await servedService({ issuer: provider.url });
});

test.each(OPERATIONS.map((operation) => [`${operation.method} ${operation.path}`, operation]))(
  '%s lets in exactly its roles',
  async (name, { method, path, body, file, access }) => {
    const address = `${path.replace('{number}', '0').replace(/\{\w+\}/g, ID)}?action=read&resource=tasks&run_ids=${ID}&run_ids=${ID}`;
    const send = (key) =>
      service.request(method, address, {
        key,
        body:
          body instanceof z.ZodType
            ? { ...BODY, ...OWN_BODIES.find(([pattern]) => pattern.test(path))?.[1] }
            : file && new File(['x'], 'a.txt'),
      });
    const expected = EXPECTED.find(([pattern]) => pattern.test(name))?.[1];
    expect(access, 'a route declares its permission').toBeTypeOf('string');
    expect((await send('')).status === 401).toBe(expected !== 'public');

    let admitted = '';
    for (const [letter, role] of Object.entries(ROLES)) {
      const answer = await send(await provider.token({ realm_access: { roles: [role] } }));
      expect(answer.status).toBeLessThan(500);
      if (answer.status !== 401 && answer.body?.detail !== 'Forbidden') admitted += letter;
    }
    expect(admitted).toBe(expected === 'public' ? Object.keys(ROLES).join('') : expected);
  },
);
