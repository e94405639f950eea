import { GROUPINGS, type Grouping } from '../../api/inferences/breakdown.ts';
import { t } from '../../text/translate.ts';
import { useNavigation } from '../shell/navigation.ts';
import { Menu } from '../widgets/menu.tsx';
import { useOverlays } from '../widgets/overlays.tsx';

export const groupingTitle = (by: Grouping): string =>
  ({
    task: t('By task'),
    rule: t('By rule'),
    user: t('By user'),
    model: t('By model'),
    match: t('By match'),
    day: t('By day'),
  })[by];

/** Opens the choice between the overview's charts and its tables. */
export function useGrouping(current: Grouping | undefined): () => void {
  const { change } = useNavigation();
  const { open } = useOverlays();
  const choices = [undefined, ...GROUPINGS];
  const items = choices.map((by) => ({
    label: by ? groupingTitle(by) : t('Charts'),
    run: () => change({ by }, { replace: true }),
  }));
  return () =>
    open((close) => <Menu title={t('Overview')} items={items} initial={choices.indexOf(current)} onClose={close} />);
}
