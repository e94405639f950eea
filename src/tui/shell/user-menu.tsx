import { EMBEDDED_PROFILES } from '../../config/target.ts';
import { truncate } from '../../text/cells.ts';
import { cleanField } from '../../text/clean.ts';
import { theme } from '../../text/theme.ts';
import { t } from '../../text/translate.ts';
import { Menu } from '../widgets/menu.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { useSession } from './session.ts';
import { Usage } from './usage.tsx';

export function UserMenu({ onClose }: { onClose(): void }) {
  const { identity, target, may, switchTo, toasts, quit } = useSession();
  const overlays = useOverlays();
  const line = (text: string) => truncate(cleanField(text), 50);
  const heading = identity
    ? [theme.strong(line(identity.name)), line(identity.email), theme.muted(line(identity.roles.join(', ')))]
    : [];
  const items = [
    ...(may('usage:read')
      ? [{ label: t('Token usage'), run: () => overlays.open((close) => <Usage onClose={close} />) }]
      : []),
    ...EMBEDDED_PROFILES.filter((name) => name !== target.name).map((name) => ({
      label: t('Switch to {{name}}', { name }),
      run: () =>
        void switchTo({ kind: 'embedded', name }).catch((error: unknown) =>
          toasts.fail(t('Failed to switch profile'), error),
        ),
    })),
    { label: t('Quit'), run: quit },
  ];
  return <Menu title={line(target.name)} heading={[...heading, '']} items={items} onClose={onClose} />;
}
