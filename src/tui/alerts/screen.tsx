import { t } from '../../text/translate.ts';
import { CHANNELS, DELIVERIES } from '../../workflows/alerts/channels.ts';
import { ALERT_RULES } from '../../workflows/alerts/rules.ts';
import { CONNECTORS } from '../../workflows/connectors/connectors.ts';
import { DATASETS } from '../../workflows/connectors/datasets.ts';
import { JOBS } from '../../workflows/connectors/jobs.ts';
import { SheetTabs, sheetTab } from '../widgets/sheet-tabs.tsx';
import { Board } from './board.tsx';

export function AlertsScreen() {
  return (
    <SheetTabs
      tabs={{
        board: { title: t('Alerts'), draw: (size) => <Board size={size} /> },
        rules: sheetTab(t('Rules'), ALERT_RULES),
        channels: sheetTab(t('Channels'), CHANNELS),
        deliveries: sheetTab(t('Deliveries'), DELIVERIES),
        connectors: sheetTab(t('Connectors'), CONNECTORS),
        datasets: sheetTab(t('Datasets'), DATASETS),
        jobs: sheetTab(t('Jobs'), JOBS),
      }}
    />
  );
}
