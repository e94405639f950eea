import { useQuery, useQueryClient } from '@tanstack/react-query';
import { type ProfileState, readState, saveState } from '../../profiles/state.ts';
import { t } from '../../text/translate.ts';
import { useSession } from './session.ts';

const KEY = ['profile-state'];

/** The saved state of the current profile, and a way to change it that shows at once. */
export function useProfileState(): [ProfileState | undefined, (changes: ProfileState) => void] {
  const { factory, target, toasts } = useSession();
  const queries = useQueryClient();
  const { data } = useQuery({
    queryKey: KEY,
    queryFn: () => readState(factory.folders, target),
    staleTime: 'static',
    gcTime: Number.POSITIVE_INFINITY,
  });
  const save = (changes: ProfileState) => {
    queries.setQueryData(KEY, (state: ProfileState | undefined) => ({ ...state, ...changes }));
    saveState(factory.folders, target, changes).catch((error: unknown) =>
      toasts.fail(t('Failed to save your settings'), error),
    );
  };
  return [data, save];
}
