import { useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { t } from '../../text/translate.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useBody } from '../widgets/lines.tsx';
import { Busy } from '../widgets/notice.tsx';

/** The screen at /logout. It signs out, forgets all that was shown, and starts again at /login. */
export function Logout() {
  const { account, toasts } = useSession();
  const { restart } = useNavigation();
  const queries = useQueryClient();
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each visit
  useEffect(() => {
    void (async () => {
      try {
        const warning = await account?.signOut();
        if (warning) toasts.show('warning', warning);
      } catch (error) {
        toasts.fail(t('Failed to sign out'), error);
      }
      void queries.resetQueries();
      restart({ path: '/login', query: '' });
    })();
  }, []);
  return <Busy text={t('Signing out...')} size={useBody()} />;
}
