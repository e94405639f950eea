import { CHANNELS, DELIVERIES } from '../../sheets/alerts/channels.ts';
import { ALERT_RULES } from '../../sheets/alerts/rules.ts';
import { t } from '../../text/translate.ts';
import type { AreaCode } from '../shell/area-code.ts';
import { areaOfTabs, namedSheetTab, sheetTab } from '../widgets/sheet-tabs.tsx';
import { activeAlerts, Board } from './board.tsx';
import * as keys from './keys.ts';

export const ALERTS_AREA: AreaCode = {
  ...areaOfTabs(() => ({
    board: { title: t('Alerts'), named: activeAlerts, draw: (size) => <Board size={size} /> },
    rules: namedSheetTab(t('Rules'), ALERT_RULES),
    channels: namedSheetTab(t('Channels'), CHANNELS),
    deliveries: sheetTab(t('Deliveries'), DELIVERIES),
  })),
  keys,
};
