import { keyTable } from '../keys/bindings.ts';

export const BOARD_KEYS = keyTable('Alerts board', {
  open: { keys: ['enter'], label: 'Open the inferences behind it', short: 'inferences' },
  forward: { keys: ['>', 'space'], label: 'Move the card right', short: 'move' },
  backward: { keys: ['<'], label: 'Move the card left' },
  left: { keys: ['left', 'h'], label: 'The column to the left', motion: true },
  right: { keys: ['right', 'l'], label: 'The column to the right', motion: true },
  details: { keys: ['v'], label: 'Details', short: 'details' },
  check: { keys: ['c'], label: 'Check the rules now', short: 'check' },
  filter: { keys: ['f'], label: 'Filters', short: 'filter' },
});
