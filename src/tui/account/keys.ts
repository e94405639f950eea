import { keyTable } from '../keys/bindings.ts';

export const SIGN_IN_KEYS = keyTable('Sign in', {
  again: { keys: ['enter', 'r'], label: 'Get a new code', short: 'try again' },
  copy: { keys: ['y'], label: 'Copy the link', short: 'copy link' },
  key: { keys: ['k'], label: 'Use an API key', short: 'API key' },
  account: { keys: ['a'], label: 'Forgot password, sign up, verify, or accept an invitation', short: 'account' },
  profiles: { keys: ['P'], label: 'Switch profile', short: 'profiles' },
  close: { keys: ['esc'], label: 'Not now', short: 'not now', motion: true },
  quit: { keys: ['q'], label: 'Quit', short: 'quit' },
});

export const PROFILE_KEYS = keyTable('Profiles', {
  open: { keys: ['enter'], label: 'Switch to it', short: 'switch' },
  add: { keys: ['a'], label: 'Add a server', short: 'add' },
  current: { keys: ['c'], label: 'Make it the current profile, which commands use', short: 'make current' },
  remove: { keys: ['D', 'delete'], label: 'Sign out of it and forget it', short: 'remove' },
  close: { keys: ['esc', 'q'], label: 'Close', short: 'close', motion: true },
});
