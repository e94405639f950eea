import { outcomeNames } from '../../api/monitoring/model-schema.ts';
import type { Model } from '../../api/monitoring/models.ts';
import { cellWidth, truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { allModels } from '../../workflows/monitoring/models.ts';
import { isNamedBy } from '../../workflows/naming.ts';
import { useKeys } from '../keys/use-keys.ts';
import { type AreaCode, tabPlaces } from '../shell/area-code.ts';
import { commandLine } from '../shell/command-line.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { Lines, type Size, useBody } from '../widgets/lines.tsx';
import { Loaded } from '../widgets/loaded.tsx';
import { Notice } from '../widgets/notice.tsx';
import { useTabs } from '../widgets/use-tabs.ts';
import { DriftTab } from './drift.tsx';
import { ImpactTab } from './impact.tsx';
import { InferencesTab } from './inferences.tsx';
import { InsightsTab } from './insights.tsx';
import * as keys from './keys.ts';
import { MODEL_KEYS } from './keys.ts';
import { type ListProps, ModelList } from './model-list.tsx';
import { DetailsTab, OverviewTab } from './overview.tsx';
import { PerformanceTab } from './performance.tsx';
import type { PartProps } from './selection.tsx';

const AllInsights = ({ size }: ListProps) => <InsightsTab size={size} />;
const OwnInsights = ({ model, size }: PartProps) => <InsightsTab modelId={model.id} size={size} />;

const LIST_PARTS = { models: ModelList, insights: AllInsights };
const MODEL_PARTS = {
  overview: OverviewTab,
  drift: DriftTab,
  performance: PerformanceTab,
  inferences: InferencesTab,
  insights: OwnInsights,
  impact: ImpactTab,
  details: DetailsTab,
};

const listTabs = () => ({ models: t('Models'), insights: t('Insights') });

/** Without a model, every tab that some model has. */
const modelTabs = (model?: Model) => ({
  overview: t('Overview'),
  drift: t('Drift'),
  ...(model?.schema.output_type !== 'custom' && { performance: t('Performance') }),
  inferences: t('Inferences'),
  insights: t('Insights'),
  ...((!model || outcomeNames(model.schema).length > 0) && { impact: t('Business Impact') }),
  details: t('Details'),
});

function NoModels({ size }: { size: Size }) {
  const command = commandLine(useSession().target, ['model', 'create', 'NAME'], { reference: 'reference.csv' });
  return <Notice heading={t('No models yet')} text={[command, '', t('Then press r.')]} size={size} />;
}

function AllModels({ models, size }: ListProps) {
  const { tab, line, ...turns } = useTabs(listTabs(), size.width);
  useKeys(MODEL_KEYS, turns);
  const Part = LIST_PARTS[tab];
  return (
    <>
      <Lines lines={[line]} />
      <Part models={models} size={{ ...size, height: size.height - 1 }} />
    </>
  );
}

function OneModel({ model, size }: PartProps) {
  const titles = modelTabs(model);
  const name = truncate(cleanField(model.name), Math.floor(size.width / 4));
  const { tab, line, ...turns } = useTabs(
    titles as Record<keyof typeof MODEL_PARTS, string>,
    size.width - cellWidth(name) - 2,
    ['measure', 'page'],
  );
  useKeys(MODEL_KEYS, turns);
  const Part = MODEL_PARTS[tab];
  return (
    <>
      <Lines lines={[truncate(`${theme.primary(name)}  ${line}`, size.width)]} />
      <Part model={model} size={{ ...size, height: size.height - 1 }} />
    </>
  );
}

function ModelsScreen() {
  const { client } = useSession();
  const size = useBody();
  const wanted = new URLSearchParams(useNavigation().location.query).get('model');
  return (
    <Loaded id={['models']} size={size} load={(signal) => allModels(client, signal)}>
      {(models) => {
        if (models.length === 0) return <NoModels size={size} />;
        if (!wanted) return <AllModels models={models} size={size} />;
        const model = models.find((each) => isNamedBy(each, wanted));
        return model ? (
          <OneModel key={model.id} model={model} size={size} />
        ) : (
          <Notice heading={t('Model not found')} text={[t('Press Esc to go back.')]} size={size} />
        );
      }}
    </Loaded>
  );
}

export const MODELS_AREA: AreaCode = {
  Screen: ModelsScreen,
  keys,
  // The list keeps a model's tab in the location, so the model that is chosen there opens on it.
  tabs: () => tabPlaces({ ...listTabs(), ...modelTabs() }),
  named: async ({ client }, signal) =>
    (await allModels(client, signal)).flatMap((model) => [
      { title: model.name, kind: t('model'), query: { model: model.id } },
      ...Object.entries(modelTabs(model)).map(([tab, title]) => ({
        title: `${model.name} ${theme.glyphs.pointer} ${title}`,
        kind: t('model'),
        query: { model: model.id, tab },
      })),
    ]),
};
