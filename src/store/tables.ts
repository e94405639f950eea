import type { ColumnType } from 'kysely';
import type { IdentityTables } from './account/tables.ts';
import type { AlertTables } from './alerts/tables.ts';
import type { Flag } from './column-types.ts';
import type { ConnectorTables } from './connectors/tables.ts';

/** A 64-bit integer. Drivers hand back a plain number where one can hold it. */
type Position = ColumnType<bigint | number, bigint, bigint>;

export interface Tables extends AlertTables, ConnectorTables, IdentityTables {
  counters: { name: 'schema' | 'change' | 'searchable' | 'revision'; value: number };
  tasks: {
    id: string;
    project: number;
    name: string;
    created_at: number;
    updated_at: number;
    archived: Flag;
    is_agentic: Flag;
    agent_metadata: string | null;
    /** JSON: the guard's settings that are not at their default. */
    settings: string | null;
  };
  gateways: {
    task_id: string;
    upstream: string;
    stream: string;
    timeout_seconds: number;
    sealed: string | null;
    updated_at: number;
  };
  rules: {
    id: string;
    project: number;
    /** Null for a default rule. */
    task_id: string | null;
    name: string;
    type: string;
    apply_to_prompt: Flag;
    apply_to_response: Flag;
    config: string;
    observe: Flag;
    action: string;
    created_at: number;
    updated_at: number;
  };
  rule_revisions: {
    project: number;
    revision: number;
    /** Null for the default rules. */
    task_id: string | null;
    created_at: number;
    actor: string | null;
    /** Both are JSON. */
    changes: string;
    snapshot: string;
  };
  task_rules: { task_id: string; rule_id: string; enabled: Flag };
  inferences: {
    position: Position;
    id: string;
    short_id: string;
    project: number;
    /** Rises with every change to any inference, in commit order. */
    change: number;
    created_at: number;
    updated_at: number;
    task_id: string | null;
    conversation_id: string | null;
    user_id: string | null;
    model_name: string | null;
    /** Whose chat turn this is, if it is one. */
    chat_owner: string | null;
    /** The long write that brought it, if one did. */
    import_id: string | null;
    prompt_id: string;
    prompt_key: string | null;
    prompt_result: string;
    prompt_tokens: number | null;
    prompt_created_at: number;
    prompt_updated_at: number;
    response_id: string | null;
    response_key: string | null;
    /** Empty while there is no response. */
    response_result: string;
    response_tokens: number | null;
    response_created_at: number | null;
    response_updated_at: number | null;
    response_model_name: string | null;
    prompt: string;
    response: string | null;
    context: string | null;
    /** 1 if either stage was masked, and otherwise null, which keeps its index small. */
    masked: number | null;
    /** These three are JSON, of what the guard adds. */
    call_notes: string | null;
    prompt_notes: string | null;
    response_notes: string | null;
  };
  rule_results: {
    position: Position;
    /** 0 for the prompt, 1 for the response. */
    stage: number;
    ordinal: number;
    project: number;
    rule_id: string;
    rule_name: string;
    rule_type: string;
    scope: string;
    result: string;
    latency_ms: number;
    engine: string | null;
    /** To and from a judge. */
    sent_tokens: number | null;
    received_tokens: number | null;
    observed: Flag;
    details: string | null;
  };
  feedback: {
    id: string;
    position: Position;
    project: number;
    target: string;
    score: number;
    positive: Flag;
    user_id: string | null;
    created_at: number;
    updated_at: number;
    reason: string;
    /** Where it is about one rule's result. */
    rule_id: string | null;
    rule_name: string | null;
  };
  conversations: { project: number; digest: string; id: string; owner: string; title: string; updated_at: number };
  documents: {
    id: string;
    project: number;
    owner: string;
    owner_name: string;
    shared: Flag;
    name: string;
    type: string;
    passages: number;
    created_at: number;
  };
  passages: {
    key: number;
    document_id: string;
    number: number;
    text: string;
    embedded_by: string | null;
    embedding: string | null;
  };
  cited_passages: { position: Position; ordinal: number; passage: number };
  suites: {
    id: string;
    project: number;
    name: string;
    description: string | null;
    scoring_method: string;
    cases: number;
    created_at: number;
  };
  suite_cases: {
    suite_id: string;
    number: number;
    input: string;
    reference_output: string | null;
    context: string | null;
    unit_test: string | null;
    case_id: string | null;
  };
  runs: {
    id: string;
    suite_id: string;
    name: string;
    model_name: string | null;
    prompt_template: string | null;
    system_prompt: string | null;
    created_at: number;
    summary: string;
    scores: Uint8Array;
  };
  run_results: {
    run_id: string;
    number: number;
    output: string;
    score: number;
    label: string | null;
    reason: string | null;
  };
  models: {
    id: string;
    project: number;
    name: string;
    created_at: number;
    details: string;
    derived: string;
    endpoint: string | null;
  };
  model_segments: {
    id: string;
    model_id: string;
    /** One of `SEGMENT_KINDS`. */
    reference: number;
    first_row: number;
    length: number;
    first_at: number;
    last_at: number;
    scored: Flag;
  };
  model_columns: {
    segment_id: string;
    name: string;
    dictionary: string | null;
    day_counts: Uint8Array | null;
    data: Uint8Array;
  };
  model_batches: { model_id: string; key: string; digest: string };
  model_ids: { model_id: string; key: string; number: number };
  insights: { id: string; model_id: string; key: string; content: string; acknowledged: Flag; created_at: number };
  jobs: {
    id: string;
    project: number;
    kind: string;
    name: string;
    subject: string;
    trigger: string;
    state: string;
    progress: number;
    attempts: number;
    data_plane_id: string | null;
    holder: string | null;
    leased_until: number;
    created_at: number;
    started_at: number | null;
    finished_at: number | null;
    error: string | null;
  };
  job_logs: { job_id: string; id: string; at: number; level: string; message: string };
  batches: { id: string; project: number; kind: string; owner: string; touched_at: number; outcome: string | null };
  long_writes: {
    id: string;
    project: number;
    subject: string;
    state: 'staging' | 'published' | 'removing';
    holder: string;
    leased_until: number;
    /** The change counter when it began. */
    change_before: number;
    /** Which inferences it removes, if it is a prune. */
    pruned_before: ColumnType<bigint | number | null, undefined, bigint>;
    pruned_user: string | null;
    pruned_task: string | null;
  };
  batch_chunks: { batch_id: string; number: number; content: string };
}
