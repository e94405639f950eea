import { keyTable } from '../keys/bindings.ts';

export const INFERENCE_KEYS = keyTable('Inference deep dive', {
  detail: { keys: ['enter', 'space'], label: 'Open or close the detail', short: 'detail' },
  collapse: { keys: ['esc'], label: 'Close the detail', motion: true },
  tests: { keys: ['d'], label: 'View test details', short: 'tests' },

  search: { keys: ['/'], label: 'Find an id or text', short: 'search' },
  filter: { keys: ['f'], label: 'Filters', short: 'filter' },
  dates: { keys: ['t'], label: 'Time and date range', short: 'dates' },
  columns: { keys: ['c'], label: 'Columns', short: 'columns' },
  sort: { keys: ['s'], label: 'Reverse the sort', short: 'sort' },
  clear: { keys: ['C'], label: 'Clear filters and search' },
  feedback: { keys: ['v'], label: 'View all feedback' },
  thumbsUp: { keys: ['+'], label: 'Feedback: thumbs up' },
  thumbsDown: { keys: ['-'], label: 'Feedback: thumbs down' },
  copy: { keys: ['y'], label: 'Copy the inference id' },
  command: { keys: ['Y'], label: 'Copy as a command' },
});

export const EMPTY_LOG_KEYS = keyTable('An empty log', {
  sample: { keys: ['S'], label: 'Make sample data', short: 'sample data' },
});

export const DRAWER_KEYS = keyTable('Test details', {
  next: { keys: ['tab', 'right', 'l'], label: 'Prompt, response, feedback', short: 'next' },
  previous: { keys: ['shift+tab', 'left', 'h'], label: 'The other way', motion: true },
  context: { keys: ['c'], label: 'Show or hide the context', short: 'context' },
});
