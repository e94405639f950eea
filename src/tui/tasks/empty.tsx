import { t } from '../../text/translate.ts';
import type { Size } from '../widgets/lines.tsx';
import { Notice } from '../widgets/notice.tsx';
import type { TaskView } from './view.ts';

export function NoTasks({ view, canAdd, size }: { view: TaskView; canAdd: boolean; size: Size }) {
  const back = t('Press Tab for the next view.');
  if (view.tab === 'defaults') return <Notice heading={t('No default rules')} text={[back]} size={size} />;
  if (view.page > 0)
    return <Notice heading={t('No tasks found')} text={[t('Press [ for an earlier page.')]} size={size} />;
  if (view.search)
    return (
      <Notice
        heading={t('No tasks found')}
        text={[t('Press / to change the search, or Esc to clear it.')]}
        size={size}
      />
    );
  if (view.tab === 'archived') return <Notice heading={t('No deleted tasks')} text={[back]} size={size} />;
  return (
    <Notice
      heading={t('No tasks created yet')}
      text={[t('Create a task to start implementing Handrail'), '', canAdd && `a  ${t('Create task')}`]}
      size={size}
    />
  );
}
