import * as z from 'zod';
import { uuid } from '../fields.ts';
import { LIMITS } from '../limits.ts';
import { OWN_PREFIX, operation } from '../operation.ts';
import { Rule } from './rule.ts';
import { GuardSettings } from './tasks.ts';

/** A task's own rules and settings at one time, or the default rules. */
const Snapshot = z.object({
  rules: z.array(Rule),
  disabled_default_rules: z.array(z.string()),
  settings: GuardSettings,
});
export type Snapshot = z.output<typeof Snapshot>;

const Revision = z.object({
  /** Rises by one with each revision in the project. */
  revision: z.int(),
  /** Both are null for the default rules. */
  task_id: z.string().nullable(),
  task_name: z.string().nullable(),
  created_at: z.int(),
  /** Null for the rules as they stood before their first recorded change. */
  actor: z.string().nullable(),
  /** Where the actor is an API key. */
  key_name: z.string().nullable(),
  changes: z.array(z.object({ action: z.string(), name: z.string() })),
});
export type Revision = z.output<typeof Revision>;

const WholeRevision = Revision.extend(Snapshot.shape);
export type WholeRevision = z.output<typeof WholeRevision>;

const RevisionQuery = z.object({
  /** Its own revisions, and those of the default rules. */
  task_id: uuid.optional(),
  /** Only revisions with a lower number. */
  before: z.int().min(1).optional(),
  page_size: z.int().min(1).max(LIMITS.pageSize).default(50),
});
export type RevisionQuery = z.output<typeof RevisionQuery>;

const reading = { method: 'GET', access: 'tasks:read', effect: 'read' } as const;

export const listRevisions = operation({
  ...reading,
  id: 'listRevisions',
  summary: "The revisions of tasks' rules and of the default rules, newest first",
  path: `${OWN_PREFIX}/revisions`,
  query: RevisionQuery,
  response: z.array(Revision),
});

export const getRevision = operation({
  ...reading,
  id: 'getRevision',
  summary: 'One revision, with the rules as it left them',
  path: `${OWN_PREFIX}/revisions/{revision}`,
  params: z.object({ revision: z.string().regex(/^\d{1,9}$/, 'must be the number of a revision') }),
  response: WholeRevision,
});

const RuleVersion = Rule.extend({ retired_at: z.int().nullable() });
export type RuleVersion = z.output<typeof RuleVersion>;

export const MOST_RULE_VERSIONS = 100;

export const getRuleVersions = operation({
  ...reading,
  id: 'getRuleVersions',
  summary: 'Rules by their ids, also those that have been changed or deleted since',
  path: `${OWN_PREFIX}/rule_versions`,
  query: z.object({ rule_ids: z.array(z.string()).max(MOST_RULE_VERSIONS).default([]) }),
  response: z.array(RuleVersion),
});
