import { beforeAll, expect, test } from 'vitest';
import { OPERATIONS } from '../../src/api/operations.ts';
import { scriptedProvider } from '../support/outside-provider.ts';
import { bodyFor, ID } from '../support/requests.ts';
import { servedService } from '../support/service.ts';

const ROLES = {
  A: 'ORG-ADMIN',
  T: 'TASK-ADMIN',
  U: 'ORG-AUDITOR',
  D: 'DEFAULT-RULE-ADMIN',
  V: 'VALIDATION-USER',
  C: 'CHAT-USER',
  N: 'TENANT-USER',
  R: 'POLICY-REVIEWER',
  X: 'SOME-OTHER-ROLE',
};

// Who may call what, written out apart from the service's own table. The first line that fits a route counts.
const EXPECTED: [RegExp, string][] = [
  [/^GET \/(health|ready|openapi\.json|auth\/config)$/, 'public'],
  [/^POST \/api\/v2\/task$/, 'public'],
  [/^GET \/users\/(me|permissions\/check)$/, 'ATUDVCNRX'],
  [/v1\/worker/, ''],
  [/^GET .*v1\/data-planes/, 'ATU'],
  [/v1\/data-planes/, 'A'],
  [/prune/, 'A'],
  [/metrics/, 'AUN'],
  [/self_service/, 'public'],
  [/notifications/, 'ATUR'],
  [/v1\/plan/, 'ATU'],
  [/v1\/(account|roles|role_bindings\/|places)|^GET .*v1\/(projects|workspaces)/, 'ATUDVCNRX'],
  [/v1\/organisations/, ''],
  [/^GET .*v1\/(members|groups|role_bindings|audit)/, 'AU'],
  [/v1\/(members|groups|role_bindings|workspaces|projects|api_keys)/, 'A'],
  [/^GET .*default_task/, 'AU'],
  [/default_task/, 'A'],
  [/\/guard$| \/gateway\//, 'ATVCN'],
  [/\/chat\//, 'ATC'],
  [/^GET .*v1\/(gateways|revisions|rule_versions)/, 'ATUNR'],
  [/v1\/gateways/, 'A'],
  [/rule_changes\/task|v1\/tasks\/\{task_id\}$/, 'ATN'],
  [/rule_changes/, 'AD'],
  [/^GET .*v1\/alert|alert_rules\/preview$/, 'ATUR'],
  [/^GET .*v1\/(connectors|datasets)$|preview$/, 'ATU'],
  [/v1\/(connectors|datasets)/, 'A'],
  [/v1\/alert/, 'AT'],
  [/models.*endpoint$/, 'A'],
  [/models.*\/(inferences|ground_truth)$/, 'ATV'],
  [/^GET .*v1\/(model|jobs)|^POST .*(models\/\{model_id\}\/|settle)/, 'ATU'],
  [/v1\/(model|jobs)/, 'AT'],
  [/v1\/inferences/, 'ATUNR'],
  [/^GET .*bench/, 'ATU'],
  [/bench/, 'AT'],
  [/batches\//, 'ATUDVCNRX'],
  [/engines$/, 'ATUDVCNRX'],
  [/^GET \/(users|auth\/api_keys)/, 'AU'],
  [/ \/(users|auth\/api_keys|api\/handrail\/v1\/batches)/, 'A'],
  [/^POST \/api\/v2\/validate_prompt/, 'AT'],
  [/^POST .*\/validate$/, 'ATVCNR'],
  [/^POST .*(validate|feedback)/, 'ATVCN'],
  [/^GET .*default_rules/, 'ATUDNR'],
  [/default_rules/, 'AD'],
  [/usage/, 'AUN'],
  [/^GET \/api\/v2\/(tasks|inferences|feedback)|\/search$/, 'ATUNR'],
  [/ \/api\/v2\/task/, 'ATN'],
];

let service;
let provider;
beforeAll(async () => {
  provider = await scriptedProvider();
  service = await servedService({ issuer: provider.url });
});

test.each(OPERATIONS.map((operation) => [`${operation.method} ${operation.path}`, operation]))(
  '%s lets in exactly its roles',
  async (name, { id, method, path, body, file, access }) => {
    const address = `${path.replace(/\{(number|revision)\}/, '0').replace(/\{\w+\}/g, ID)}?action=read&resource=tasks&run_ids=${ID}&run_ids=${ID}`;
    const send = (key) =>
      service.request(method, address, {
        key,
        body: bodyFor({ id, path, body, file }),
      });
    const expected = EXPECTED.find(([pattern]) => pattern.test(name))?.[1];
    expect(access, 'a route declares its permission').toBeTypeOf('string');
    expect((await send('')).status === 401).toBe(expected !== 'public');

    let admitted = '';
    for (const [letter, role] of Object.entries(ROLES)) {
      const answer = await send(await provider.token({ realm_access: { roles: [role] } }));
      expect(answer.status).toBeLessThan(500);
      if (
        answer.status !== 401 &&
        !/^(Forbidden|You do not have permission)/.test(answer.body?.detail ?? answer.body?.error?.message)
      )
        admitted += letter;
    }
    expect(admitted).toBe(expected === 'public' ? Object.keys(ROLES).join('') : expected);
  },
);
