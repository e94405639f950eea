import type { Owned } from '../column-types.ts';

export interface ConnectorTables {
  connectors: Owned & {
    name: string;
    settings: string;
    sealed: string | null;
    last_check: string | null;
    available: string;
    data_plane_id: string | null;
  };
  data_planes: {
    id: string;
    workspace_id: string;
    name: string;
    secret_hash: string;
    seen_at: number | null;
    created_at: number;
  };
  data_plane_projects: { data_plane_id: string; project: number };
  datasets: Owned & {
    name: string;
    connector_id: string;
    definition: string;
    columns: string;
    synced_at: number | null;
    synced_rows: number | null;
    left_out: number | null;
    /** JSON: the rows that a worker has sent, until whoever asked for them takes them. */
    preview: string | null;
    due_at: number | null;
    /** The time up to which a guardrail server has been read. */
    place: number;
  };
  /** A table's hours too. */
  dataset_files: {
    dataset_id: string;
    key: string;
    version: string;
    taken: number;
    digest: string;
    error: string | null;
  };
  dataset_waiting: { dataset_id: string; side: 'prediction' | 'truth'; key: string; content: string };
}
