import { keyTable } from '../keys/bindings.ts';

export const CHAT_KEYS = keyTable('Chat', {
  next: { keys: ['tab'], label: 'Input, messages, documents', short: 'focus', motion: true },
  previous: { keys: ['shift+tab'], label: 'The other way', motion: true },
  write: { keys: ['i'], label: 'Write a message', short: 'write', motion: true },
  upload: { keys: ['a'], label: 'Upload document' },
  sidebar: { keys: ['D'], label: 'Show or hide the documents' },
  conversations: { keys: ['o'], label: 'Open an earlier conversation', short: 'earlier' },
  clear: { keys: ['C'], label: 'Clear chat history', short: 'clear' },
  task: { keys: ['T'], label: 'Choose the task that guards chat' },
  model: { keys: ['M'], label: 'Set up the language model' },
  command: { keys: ['Y'], label: 'Copy as a command' },
});

export const INPUT_KEYS = keyTable('Chat: input', {
  send: { keys: ['enter'], label: 'Send', short: 'send' },
  newLine: { keys: ['ctrl+j', 'alt+enter', 'shift+enter'], label: 'New line', short: 'new line', motion: true },
  up: { keys: ['up'], label: 'Line above, or an earlier message', motion: true },
  down: { keys: ['down'], label: 'Line below, or a later message', motion: true },
  scrollUp: { keys: ['pgup'], label: 'Scroll up', motion: true },
  scrollDown: { keys: ['pgdn'], label: 'Scroll down', motion: true },
  editor: { keys: ['ctrl+x ctrl+e'], label: 'Edit in $EDITOR' },
  leave: { keys: ['esc'], label: 'Leave the input', short: 'leave input', motion: true },
});

export const MESSAGE_KEYS = keyTable('Chat: messages', {
  suggestion: { keys: ['enter'], label: 'Send the suggestion, or open the details', short: 'choose', motion: true },
  badge: { keys: ['b'], label: 'Validation details' },
  context: { keys: ['c'], label: 'Context of the reply' },
  thumbsUp: { keys: ['+'], label: 'Feedback: thumbs up' },
  thumbsDown: { keys: ['-'], label: 'Feedback: thumbs down' },
  copy: { keys: ['y'], label: 'Copy the message' },
  inference: { keys: ['I'], label: 'Open its inference', short: 'inference' },
});

export const DOCUMENT_KEYS = keyTable('Chat: documents', {
  toggle: { keys: ['space', 'enter'], label: 'Use the document, or not', short: 'choose' },
  remove: { keys: ['d', 'delete'], label: 'Delete document', short: 'delete' },
});

export const CONTEXT_KEYS = keyTable('Chat: context', {
  expand: { keys: ['enter', 'space'], label: 'Show or hide the whole text', short: 'expand' },
});
