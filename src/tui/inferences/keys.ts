import { keyTable } from '../keys/bindings.ts';

export const INFERENCE_KEYS = keyTable('Inference deep dive', {
  detail: { keys: ['enter', 'space'], label: 'Open or close the detail', short: 'detail' },
  collapse: { keys: ['esc'], label: 'Close the detail', motion: true },
  tests: { keys: ['d'], label: 'View test details', short: 'tests' },

  follow: { keys: ['F'], label: 'Follow new inferences', short: 'follow', needsNoRow: true },
  overview: { keys: ['o'], label: 'Overview: rates, latency and tokens', short: 'charts' },
  review: { keys: ['w'], label: 'Review failures: right or wrong', short: 'review', needsNoRow: true },
  columns: { keys: ['c'], label: 'Columns', needsNoRow: true },
  sort: { keys: ['s'], label: 'Reverse the sort' },
  feedback: { keys: ['v'], label: 'View all feedback' },
  export: { keys: ['x'], label: 'Export this view', needsNoRow: true },
});

export const ROW_KEYS = keyTable('The selected inference', {
  conversation: { keys: ['m'], label: 'Read its conversation, turn by turn', short: 'conversation' },
  copy: { keys: ['y'], label: 'Copy the inference id' },
  copyPrompt: { keys: ['p'], label: 'Copy the prompt' },
  copyResponse: { keys: ['a'], label: 'Copy the response' },
  raw: { keys: ['i'], label: 'Inspect the raw JSON', short: 'JSON' },
});

export const VIEW_KEYS = keyTable('Choosing inferences', {
  search: { keys: ['/'], label: 'Search: text, an id, or filters', short: 'search', needsNoRow: true },
  failures: { keys: ['X'], label: 'Failures only, or all again', short: 'failures', needsNoRow: true },
  filter: { keys: ['f'], label: 'Filters', short: 'filter', needsNoRow: true },
  dates: { keys: ['t'], label: 'Time and date range', short: 'dates', needsNoRow: true },
  views: { keys: ['V'], label: 'Saved views', short: 'views', needsNoRow: true },
  sameUser: { keys: ['@'], label: "Only this row's user, or all again" },
  sameTask: { keys: ['#'], label: "Only this row's task, or all again" },
  sameConversation: { keys: ['='], label: "Only this row's conversation, or all again" },
  clear: { keys: ['C'], label: 'Clear filters and search' },
  command: { keys: ['Y'], label: 'Copy as a command' },
});

export const QUERY_KEYS = keyTable('A query', {
  accept: { keys: ['enter'], label: 'Search', short: 'search', motion: true },
  complete: { keys: ['tab', 'down'], label: 'Complete a filter or its value', short: 'complete', motion: true },
  previous: { keys: ['shift+tab', 'up'], label: 'The other way', motion: true },
  cancel: { keys: ['esc'], label: 'Cancel', short: 'cancel', motion: true },
});

export const SAVED_VIEW_KEYS = keyTable('Saved views', {
  open: { keys: ['enter'], label: 'Open what is selected', short: 'open', motion: true },
  save: { keys: ['n'], label: 'Save this view', short: 'new' },
  remove: { keys: ['d', 'delete'], label: 'Delete', short: 'delete' },
  close: { keys: ['esc', 'q'], label: 'Close', short: 'close', motion: true },
});

export const RAW_KEYS = keyTable('Raw JSON', {
  copy: { keys: ['y'], label: 'Copy the JSON', short: 'copy' },
});

export const VERDICT_KEYS = keyTable('A verdict', {
  thumbsUp: { keys: ['+'], label: 'Feedback: thumbs up' },
  thumbsDown: { keys: ['-'], label: 'Feedback: thumbs down' },
  recheck: { keys: ['R'], label: "Check again with today's rules", short: 'recheck' },
  allow: { keys: ['A'], label: 'Allow the finding, or else edit its rule', short: 'allow/edit', leads: true },
  addTest: { keys: ['T'], label: "Add to a policy's tests", short: 'add test' },
});

export const OVERVIEW_KEYS = keyTable('Overview', {
  open: { keys: ['enter'], label: 'The inferences behind the figure', short: 'inferences' },
  openAll: { keys: ['a'], label: 'The same, with those that passed' },
  earlier: { keys: ['left', 'h'], label: 'Earlier', short: 'earlier', motion: true },
  later: { keys: ['right', 'l'], label: 'Later', motion: true },
  measure: { keys: ['m', 'tab'], label: 'Chart the fail rate or the volume', short: 'measure' },
  sort: { keys: ['s'], label: 'Sort', short: 'sort' },
  by: { keys: ['b'], label: 'By task, rule, user, model, match or day', short: 'by' },
  log: { keys: ['o'], label: 'Back to the log', short: 'log' },
});

export const REVIEW_KEYS = keyTable('Review', {
  right: { keys: ['y'], label: 'The rule was right', short: 'right', motion: true },
  wrong: { keys: ['n'], label: 'The rule was wrong: a false alarm', short: 'false alarm', motion: true },
  skip: { keys: ['space', 'right'], label: 'Skip it', short: 'skip', motion: true },
  back: { keys: ['b', 'left'], label: 'Back to the one before, to answer again', short: 'back', motion: true },
  overview: { keys: ['o'], label: 'Overview: rates, latency and tokens', motion: true },
  log: { keys: ['w'], label: 'Back to the log', motion: true },
});

export const EMPTY_LOG_KEYS = keyTable('An empty log', {
  sample: { keys: ['S'], label: 'Make sample data', short: 'sample data' },
});

export const DRAWER_KEYS = keyTable('Test details', {
  close: { keys: ['esc', 'q', 'd'], label: 'Close', short: 'close', motion: true },
  nextInference: { keys: ['J', ']'], label: 'Next inference', short: 'next inference' },
  previousInference: { keys: ['K', '['], label: 'Previous inference' },
  rule: { keys: ['enter'], label: 'Open the rule, and try this text', short: 'rule' },
  nextResult: { keys: ['n'], label: 'Next result', short: 'next result' },
  next: { keys: ['tab', 'right', 'l'], label: 'Prompt, response, feedback', short: 'next' },
  previous: { keys: ['shift+tab', 'left', 'h'], label: 'The other way', motion: true },
  context: { keys: ['c'], label: 'Show or hide the context', short: 'context' },
});
