import { useQueryClient } from '@tanstack/react-query';
import { Box } from 'ink';
import { useEffect, useState } from 'react';
import { secretIn, titleOf } from '../../config/target.ts';
import { fitTo } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { messageOf } from '../../errors/input-error.ts';
import type { Account } from '../../profiles/account.ts';
import type { DeviceCode } from '../../profiles/device-flow.ts';
import { SELF_SERVICE } from '../../sheets/account/self-service.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { useKeys } from '../keys/use-keys.ts';
import { useSession } from '../shell/session.ts';
import { useAction } from '../shell/use-action.ts';
import { Form } from '../widgets/form.tsx';
import { formButtons } from '../widgets/form-buttons.ts';
import { Lines, padded, paragraph, useBody } from '../widgets/lines.tsx';
import { Menu } from '../widgets/menu.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { useSheetActions } from '../widgets/use-sheet-actions.tsx';
import { codeLines } from './code-lines.ts';
import { SIGN_IN_KEYS } from './keys.ts';
import { Profiles } from './profiles.tsx';

function KeyForm({ account, onDone, onClose }: { account: Account; onDone(): void; onClose(): void }) {
  const [typed, setTyped] = useState('');
  const action = useAction();
  const signIn = async (signal: AbortSignal) =>
    account.signIn({ kind: 'api-key', key: secretIn(typed, t('The API key')) }, signal);
  const outcome = { failure: t('Failed to sign in'), success: t('Signed in'), onDone };
  const onSubmit = typed.trim() !== '' && !action.busy && (() => action.run(signIn, outcome));
  return (
    <Form
      title={t('Sign in with an API key')}
      width={64}
      enterSubmits
      rows={[
        { id: 'key', kind: 'text', label: t('API key'), short: 'secret', value: typed, onChange: setTyped },
        ...formButtons({ text: t('Sign in'), onSubmit, onClose, failure: action.failure }),
      ]}
      onSubmit={onSubmit}
      onClose={onClose}
    />
  );
}

/** Covers the screen and its dialogs without closing them, so that all which was typed is there afterwards. */
export function SignIn({ account, onClose }: { account: Account; onClose(): void }) {
  const { target, identity, toasts, copy, quit } = useSession();
  const queries = useQueryClient();
  const overlays = useOverlays();
  const body = useBody();
  const { start } = useSheetActions();
  const [attempt, setAttempt] = useState(0);
  const [{ code, failure }, setProgress] = useState<{ code?: DeviceCode; failure?: string }>({});

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new attempt is what starts it again
  useEffect(() => {
    const stop = new AbortController();
    setProgress({});
    account.signIn({ kind: 'code', show: (shown) => setProgress({ code: shown }) }, stop.signal).then(
      () => {
        onClose();
        toasts.show('success', t('Signed in'));
        void queries.invalidateQueries();
      },
      (error: unknown) => stop.signal.aborted || setProgress({ failure: messageOf(error) }),
    );
    return () => stop.abort();
  }, [attempt]);

  useKeys(SIGN_IN_KEYS, {
    again: failure !== undefined && (() => setAttempt(attempt + 1)),
    copy: code && (() => copy(code.link, t('the link'))),
    key: () =>
      overlays.open((close) => {
        const onDone = () => {
          close();
          onClose();
        };
        return <KeyForm account={account} onDone={onDone} onClose={close} />;
      }),
    account: () =>
      overlays.open((close) => (
        <Menu
          title={t('Account')}
          items={SELF_SERVICE.map((action) => ({ label: t(action.summary), run: () => start(action, undefined) }))}
          onClose={close}
        />
      )),
    profiles: () => overlays.open((close) => <Profiles onClose={close} />),
    close: onClose,
    // This screen can arrive in the middle of a word, and a q must not then lose the rest.
    quit: !identity && quit,
  });

  const server = cleanField(titleOf(target));
  const heading = identity
    ? t('Your sign-in has ended. Sign in again to {{server}}', { server })
    : t('Sign in to {{server}}', { server });
  const content = code
    ? codeLines(code, { ...body, height: body.height - 1 })
    : failure === undefined
      ? ['', t('Asking for a code...')]
      : [
          '',
          ...paragraph(cleanField(failure), body.width, theme.bad),
          '',
          t('Press Enter to try again, or k to use an API key.'),
        ];
  const lines = [theme.strong(heading), ...(content.length < body.height - 1 && code ? [''] : []), ...content];
  return (
    <Box position="absolute">
      <Lines lines={padded(lines, body.height).map((line) => fitTo(line, body.width))} />
    </Box>
  );
}
