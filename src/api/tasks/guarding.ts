/** What follows from a guarded text, from the mildest to the strongest. */
export const ACTIONS = ['allow', 'mask', 'block'] as const;
export type Action = (typeof ACTIONS)[number];

export const RULE_ACTIONS = ['block', 'mask'] as const;
export type RuleAction = (typeof RULE_ACTIONS)[number];

export const LOG_MODES = ['full', 'masked', 'none'] as const;
export const BLOCK_OR_ALLOW = ['block', 'allow'] as const;

export interface TaskSettings {
  readonly log: (typeof LOG_MODES)[number];
  readonly on_unavailable: (typeof BLOCK_OR_ALLOW)[number];
  readonly unchecked: (typeof BLOCK_OR_ALLOW)[number];
  readonly restore: boolean;
}

/** As a task or a request gives them: any may be left out. */
export type SomeSettings = { readonly [Key in keyof TaskSettings]?: TaskSettings[Key] | null | undefined };

const DEFAULT_SETTINGS: TaskSettings = {
  log: 'full',
  on_unavailable: 'block',
  unchecked: 'allow',
  restore: true,
};

const SETTING_NAMES = Object.keys(DEFAULT_SETTINGS) as (keyof TaskSettings)[];

export function settingsOf(given: SomeSettings, otherwise = DEFAULT_SETTINGS): TaskSettings {
  return {
    log: given.log ?? otherwise.log,
    on_unavailable: given.on_unavailable ?? otherwise.on_unavailable,
    unchecked: given.unchecked ?? otherwise.unchecked,
    restore: given.restore ?? otherwise.restore,
  };
}

/** The settings that are given and differ from the base. */
export function changedSettings(given: SomeSettings, base = DEFAULT_SETTINGS): Partial<TaskSettings> {
  const changed = SETTING_NAMES.filter((name) => (given[name] ?? base[name]) !== base[name]);
  return Object.fromEntries(changed.map((name) => [name, given[name]]));
}

export function strongest(actions: readonly (string | null | undefined)[]): Action {
  return ACTIONS.findLast((action) => actions.includes(action)) ?? 'allow';
}
