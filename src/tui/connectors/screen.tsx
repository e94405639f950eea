import { CONNECTORS } from '../../sheets/connectors/connectors.ts';
import { DATA_PLANES } from '../../sheets/connectors/data-planes.ts';
import { DATASETS } from '../../sheets/connectors/datasets.ts';
import { JOBS } from '../../sheets/connectors/jobs.ts';
import { t } from '../../text/translate.ts';
import { areaOfTabs, namedSheetTab, sheetTab } from '../widgets/sheet-tabs.tsx';

export const CONNECTORS_AREA = areaOfTabs(() => ({
  connectors: namedSheetTab(t('Connectors'), CONNECTORS),
  datasets: namedSheetTab(t('Datasets'), DATASETS),
  jobs: sheetTab(t('Jobs'), JOBS),
  'data-planes': sheetTab(t('Data planes'), DATA_PLANES),
}));
