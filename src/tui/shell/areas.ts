import type { ComponentType } from 'react';
import { t } from '../../text/translate.ts';
import type { SHELL_KEYS } from './keys.ts';
import { PATHS } from './location.ts';
import type { Flags } from './redirect.ts';

export interface Area {
  readonly path: string;
  /** The binding that switches to it. An area keeps its digit whichever others are left out. */
  readonly action: keyof typeof SHELL_KEYS.bindings;
  readonly needs: keyof Flags;
  /** Its code is loaded only when it is opened, so that it costs the guardrail screens nothing. */
  readonly lesser?: boolean;
  /** The header shows it only while it is open. */
  readonly inUserMenu?: boolean;
  title(): string;
  shortTitle(): string;
  load(): Promise<ComponentType>;
}

export const AREAS: readonly Area[] = [
  {
    path: PATHS.chat,
    action: 'chat',
    needs: 'hasChatAccess',
    title: () => t('Chat'),
    shortTitle: () => t('Chat'),
    load: async () => (await import('../chat/screen.tsx')).ChatScreen,
  },
  {
    path: PATHS.inferences,
    action: 'inferences',
    needs: 'isAdmin',
    title: () => t('Inference deep dive'),
    shortTitle: () => t('Inferences'),
    load: async () => (await import('../inferences/screen.tsx')).InferencesScreen,
  },
  {
    path: PATHS.tasks,
    action: 'tasks',
    needs: 'isAdmin',
    title: () => t('Tasks'),
    shortTitle: () => t('Tasks'),
    load: async () => (await import('../tasks/screen.tsx')).TasksScreen,
  },
  {
    path: PATHS.bench,
    action: 'bench',
    needs: 'hasBench',
    lesser: true,
    title: () => t('Bench'),
    shortTitle: () => t('Bench'),
    load: async () => (await import('../bench/screen.tsx')).BenchScreen,
  },
  {
    path: PATHS.models,
    action: 'models',
    needs: 'hasModels',
    lesser: true,
    title: () => t('Models'),
    shortTitle: () => t('Models'),
    load: async () => (await import('../monitoring/screen.tsx')).ModelsScreen,
  },
  {
    path: PATHS.alerts,
    action: 'alerts',
    needs: 'hasAlerts',
    lesser: true,
    title: () => t('Alerts'),
    shortTitle: () => t('Alerts'),
    load: async () => (await import('../alerts/screen.tsx')).AlertsScreen,
  },
  {
    path: PATHS.account,
    action: 'account',
    needs: 'hasAccounts',
    lesser: true,
    inUserMenu: true,
    title: () => t('Account settings'),
    shortTitle: () => t('Account'),
    load: async () => (await import('../account/screens.tsx')).AccountScreen,
  },
  {
    path: PATHS.organisation,
    action: 'organisation',
    needs: 'hasAccounts',
    lesser: true,
    inUserMenu: true,
    title: () => t('Projects and access'),
    shortTitle: () => t('Projects'),
    load: async () => (await import('../account/screens.tsx')).OrganisationScreen,
  },
];
