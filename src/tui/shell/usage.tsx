import { useQuery } from '@tanstack/react-query';
import { getTokenUsage } from '../../api/inferences/usage.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import { t } from '../../text/translate.ts';
import { ScrollPane } from '../widgets/pane.tsx';
import { TableDialog } from '../widgets/table-dialog.tsx';
import { useSession } from './session.ts';

export function Usage({ onClose }: { onClose(): void }) {
  const { client } = useSession();
  const { data, isError } = useQuery({
    queryKey: ['usage'],
    meta: { failure: t('Failed to load token usage') },
    queryFn: ({ signal }) => client.call(getTokenUsage, {}, signal),
  });
  const rows = (data ?? []).map(({ rule_type, count }) => ({
    [t('Rule Type')]: describeRuleType(rule_type ?? '').alias,
    [t('Checked')]: count.inference,
    [t('Sent to judges')]: count.eval_prompt + count.eval_completion,
  }));
  if (rows.length > 0) return <TableDialog title={t('Token usage, all time')} rows={rows} onClose={onClose} />;
  const message = isError ? t('Failed to load token usage') : data ? t('No rule has run yet.') : t('Loading...');
  return <ScrollPane title={t('Token usage')} width={52} lines={[message]} onClose={onClose} />;
}
