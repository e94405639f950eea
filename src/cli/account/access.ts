import { GROUPS, MEMBERS } from '../../workflows/account/members.ts';
import { ORGANISATIONS, PROJECTS, WORKSPACES } from '../../workflows/account/places.ts';
import { AUDIT, BINDINGS, ROLE_LIST } from '../../workflows/account/roles.ts';
import { ACCOUNT, NOTIFICATIONS, USAGE } from '../../workflows/account/settings.ts';
import { verbsOf } from '../sheet-verbs.ts';
import type { Noun } from '../verb.ts';

export const ACCESS_NOUNS = {
  account: {
    verbs: [...verbsOf(ACCOUNT), ...verbsOf(NOTIFICATIONS)],
    groups: { notification: 'Choose which alerts you are mailed' },
  },
  org: { verbs: verbsOf(ORGANISATIONS) },
  workspace: { verbs: verbsOf(WORKSPACES) },
  project: { verbs: verbsOf(PROJECTS) },
  member: { verbs: verbsOf(MEMBERS) },
  group: { verbs: verbsOf(GROUPS) },
  role: { verbs: [...verbsOf(ROLE_LIST), ...verbsOf(BINDINGS)], groups: { binding: 'Give roles and take them away' } },
  usage: { verbs: verbsOf(USAGE) },
  audit: { verbs: verbsOf(AUDIT) },
} satisfies Record<string, Noun>;
