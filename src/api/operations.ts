import * as account from './account/account.ts';
import * as members from './account/members.ts';
import * as organisations from './account/organisations.ts';
import * as selfService from './account/self-service.ts';
import * as users from './account/users.ts';
import * as alerts from './alerts/alerts.ts';
import * as channels from './alerts/channels.ts';
import * as batches from './batches.ts';
import * as bench from './bench/bench.ts';
import * as chat from './chat/chat.ts';
import * as documents from './chat/documents.ts';
import * as connectors from './connectors/connectors.ts';
import * as dataPlanes from './connectors/data-planes.ts';
import * as worker from './connectors/worker.ts';
import * as gatewayCalls from './gateway/calls.ts';
import * as gateways from './gateway/gateways.ts';
import * as breakdown from './inferences/breakdown.ts';
import * as feedback from './inferences/feedback.ts';
import * as guard from './inferences/guard.ts';
import * as inferences from './inferences/inferences.ts';
import * as traffic from './inferences/traffic.ts';
import * as usage from './inferences/usage.ts';
import * as validation from './inferences/validation.ts';
import * as jobs from './jobs.ts';
import * as modelReports from './monitoring/model-reports.ts';
import * as models from './monitoring/models.ts';
import type { Operation } from './operation.ts';
import * as server from './server.ts';
import * as engines from './tasks/engines.ts';
import * as revisions from './tasks/revisions.ts';
import * as ruleChanges from './tasks/rule-changes.ts';
import * as rules from './tasks/rules.ts';
import * as tasks from './tasks/tasks.ts';

const isOperation = (value: unknown): value is Operation =>
  typeof value === 'object' && value !== null && 'effect' in value;

/** Every operation. This loads every area, so only what really needs them all imports it. */
export const OPERATIONS: readonly Operation[] = [
  account,
  alerts,
  batches,
  breakdown,
  channels,
  connectors,
  dataPlanes,
  worker,
  bench,
  chat,
  documents,
  engines,
  feedback,
  gatewayCalls,
  gateways,
  guard,
  inferences,
  jobs,
  modelReports,
  members,
  models,
  organisations,
  selfService,
  revisions,
  ruleChanges,
  rules,
  traffic,
  server,
  tasks,
  usage,
  users,
  validation,
]
  .flatMap((area): unknown[] => Object.values(area))
  .filter(isOperation);

export function operationAt(method: string, path: string): Operation | undefined {
  const steps = path.replace(/\?.*/s, '').split('/');
  return OPERATIONS.find((operation) => {
    const pattern = operation.path.split('/');
    const fits =
      pattern.length === steps.length && pattern.every((step, at) => step === steps[at] || step.startsWith('{'));
    return fits && operation.method === method;
  });
}
