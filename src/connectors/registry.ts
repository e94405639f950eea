import * as z from 'zod';
import { azure } from './azure.ts';
import { bigquery } from './bigquery.ts';
import { databricks } from './databricks.ts';
import { folder } from './folder.ts';
import { gcs } from './gcs.ts';
import { guardrail } from './guardrail.ts';
import type { ConnectorKind } from './kind.ts';
import { s3 } from './s3.ts';
import { snowflake } from './snowflake.ts';

const KINDS = [guardrail, folder, s3, azure, gcs, bigquery, snowflake, databricks] as const;

type Schema = (typeof KINDS)[number]['settings'];

export const ConnectorSettings = z.discriminatedUnion(
  'kind',
  KINDS.map(({ settings }) => settings) as [Schema, ...Schema[]],
);
export type ConnectorSettings = z.output<typeof ConnectorSettings>;

export const CONNECTOR_KINDS: readonly ConnectorKind<Schema>[] = KINDS;

export function kindOf({ kind }: ConnectorSettings): ConnectorKind<Schema> {
  const found = CONNECTOR_KINDS.find(({ settings }) => settings.shape.kind.value === kind);
  if (!found) throw new Error(`This version does not know connectors of the kind ${kind}. Update Handrail.`);
  return found;
}
