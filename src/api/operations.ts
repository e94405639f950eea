import * as account from './account.ts';
import * as alerts from './alerts.ts';
import * as batches from './batches.ts';
import * as bench from './bench.ts';
import * as channels from './channels.ts';
import * as chat from './chat.ts';
import * as connectors from './connectors.ts';
import * as documents from './documents.ts';
import * as engines from './engines.ts';
import * as feedback from './feedback.ts';
import * as inferences from './inferences.ts';
import * as jobs from './jobs.ts';
import * as members from './members.ts';
import * as modelReports from './model-reports.ts';
import * as models from './models.ts';
import type { Operation } from './operation.ts';
import * as organisations from './organisations.ts';
import * as ruleChanges from './rule-changes.ts';
import * as rules from './rules.ts';
import * as selfService from './self-service.ts';
import * as server from './server.ts';
import * as tasks from './tasks.ts';
import * as traffic from './traffic.ts';
import * as usage from './usage.ts';
import * as users from './users.ts';
import * as validation from './validation.ts';

const isOperation = (value: unknown): value is Operation =>
  typeof value === 'object' && value !== null && 'effect' in value;

/** Every operation. This loads every area, so only what really needs them all imports it. */
export const OPERATIONS: readonly Operation[] = [
  account,
  alerts,
  batches,
  channels,
  connectors,
  bench,
  chat,
  documents,
  engines,
  feedback,
  inferences,
  jobs,
  modelReports,
  members,
  models,
  organisations,
  selfService,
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
