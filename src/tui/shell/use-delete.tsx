import { t } from '../../text/translate.ts';
import { Confirm } from '../widgets/confirm.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { useAction } from './use-action.ts';

interface Deletion {
  readonly title: string;
  readonly question: string;
  remove(signal: AbortSignal): Promise<unknown>;
}

/** Gives a function that asks before it deletes, and reports how that went. */
export function useDelete(): (deletion: Deletion) => void {
  const { open } = useOverlays();
  const action = useAction();
  return ({ title, question, remove }) =>
    open((close) => (
      <Confirm
        title={title}
        question={question}
        verb={t('Delete')}
        onConfirm={() => action.run(remove, { failure: t('Failed to delete'), success: t('Deleted') })}
        onClose={close}
      />
    ));
}
