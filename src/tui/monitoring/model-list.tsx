import { useQuery } from '@tanstack/react-query';
import { getAlertSummary } from '../../api/alerts/alerts.ts';
import type { Model } from '../../api/monitoring/models.ts';
import { truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { modelFactLines, paintOf } from '../../reports/monitoring.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { formatTime } from '../../time/time-format.ts';
import { useKeys } from '../keys/use-keys.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import type { GridColumn } from '../widgets/grid.ts';
import { Lines, padded, paragraph, type Size } from '../widgets/lines.tsx';
import { useTable } from '../widgets/use-table.ts';
import { MODEL_KEYS } from './keys.ts';
import { useModelKeys } from './use-model-keys.tsx';

const FEWEST_PREVIEW_LINES = 6;

export interface ListProps {
  readonly models: readonly Model[];
  readonly size: Size;
}

const scoreText = (value: number | null) => (value === null ? theme.muted('-') : paintOf(value)(String(value)));
const timeText = (time: number | null) => (time === null ? theme.muted('-') : formatTime(time, 'grid'));

const columnsOf = (alertsOf: (model: Model) => string): GridColumn<Model>[] => [
  {
    title: t('Name'),
    width: 16,
    grows: true,
    cell: ({ name, version_label }) => cleanField(version_label ? `${name} ${version_label}` : name),
  },
  { title: t('Group'), width: 12, givesWay: 3, cell: ({ group }) => cleanField(group ?? '') },
  { title: t('Type'), width: 11, givesWay: 2, cell: ({ schema }) => schema.output_type.replace('_classification', '') },
  { title: t('Created'), width: 13, givesWay: 1, cell: ({ created_at }) => timeText(created_at) },
  { title: t('Status'), width: 7, givesWay: 6, cell: ({ status }) => t(status) },
  { title: t('Inferences'), width: 10, givesWay: 7, cell: ({ inference_count }) => String(inference_count) },
  { title: t('Last inference'), width: 13, givesWay: 5, cell: (model) => timeText(model.last_inference_at) },
  { title: t('Accuracy'), width: 3, cell: ({ health }) => scoreText(health.accuracy) },
  { title: t('Ingestion'), width: 3, cell: ({ health }) => scoreText(health.ingestion) },
  { title: t('Drift'), width: 3, cell: ({ health }) => scoreText(health.drift) },
  { title: t('Alerts'), width: 4, cell: alertsOf },
  { title: t('Tags'), width: 10, grows: true, givesWay: 4, cell: ({ tags }) => cleanField(tags?.join(', ') ?? '') },
];

const previewOf = (model: Model, width: number) => [
  ...paragraph(
    t('Accuracy, ingestion and drift are health scores from 0 to 100. Under 66 needs a look.'),
    width,
    theme.muted,
  ),
  theme.muted(theme.glyphs.horizontal.repeat(width)),
  ...modelFactLines(model).map((line) => truncate(line, width)),
];

export function ModelList({ models, size }: ListProps) {
  const { change } = useNavigation();
  const { client, may } = useSession();
  const { data: alerts } = useQuery({
    queryKey: ['alert counts'],
    enabled: may('alerts:read'),
    queryFn: ({ signal }) => client.call(getAlertSummary, {}, signal),
  });
  const alertsOf = ({ id }: Model) =>
    String(alerts?.active.reduce((sum, { subject, count }) => sum + (subject === id ? count : 0), 0) ?? '');
  const free = size.height - models.length - 2;
  const previewHeight = free >= FEWEST_PREVIEW_LINES ? free : 0;
  const { lines, row } = useTable({
    rows: models,
    idOf: ({ id }) => id,
    size: { ...size, height: size.height - previewHeight },
    content: JSON.stringify(alerts?.active),
    columns: columnsOf(alertsOf),
  });
  useModelKeys(row);
  useKeys(MODEL_KEYS, { open: row && (() => change({ model: row.id })) });
  return <Lines lines={[...lines, ...padded(row ? previewOf(row, size.width) : [], previewHeight)]} />;
}
