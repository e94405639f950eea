import { useQueryClient } from '@tanstack/react-query';
import type { Passage } from '../../api/chat/chat.ts';
import type { Document } from '../../api/chat/documents.ts';
import type { NewFeedback } from '../../api/inferences/feedback.ts';
import { counted } from '../../api/inferences/rule-result.ts';
import { aggregate } from '../../api/inferences/verdict.ts';
import { theme } from '../../drawing/theme.ts';
import { t } from '../../text/translate.ts';
import type { ChatMessage } from '../../workflows/chat/conversation.ts';
import type { Handlers } from '../keys/bindings.ts';
import { INFERENCES_HOME, withQuery } from '../shell/location.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useDialogRoom } from '../widgets/dialog.tsx';
import { FeedbackDialog } from '../widgets/feedback.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { ScrollPane } from '../widgets/pane.tsx';
import { badge, testLines } from '../widgets/rule-results.ts';
import { ContextPanel } from './context-panel.tsx';
import type { MESSAGE_KEYS } from './keys.ts';
import { useChat } from './use-chat.ts';
import { type Conversation, contextKey } from './use-conversation.ts';

const DETAILS_WIDTH = 72;

function Details({ message, onClose }: { message: ChatMessage; onClose(): void }) {
  const { isReply, results, masked } = message;
  const { width } = useDialogRoom(DETAILS_WIDTH);
  const title = `${isReply ? t('Response Test Details') : t('Prompt Test Details')} ${badge(masked ? 'Masked' : aggregate(counted(results)))}`;
  return <ScrollPane title={title} width={DETAILS_WIDTH} lines={testLines(results, width)} onClose={onClose} />;
}

interface MessageKeys {
  handlersFor(message: ChatMessage): Handlers<keyof typeof MESSAGE_KEYS.bindings>;
  hintFor(message: ChatMessage): string;
}

/** What can be done with a message. */
export function useMessageKeys({ rated }: Conversation): MessageKeys {
  const { client, identity, copy } = useSession();
  const chat = useChat();
  const { go } = useNavigation();
  const overlays = useOverlays();
  const queries = useQueryClient();
  const mayRate = ({ isReply, blocked }: ChatMessage) => !client.readOnly && Boolean(isReply || blocked);

  return {
    handlersFor(message) {
      const { inferenceId, isReply, text } = message;
      const details = () => overlays.open((close) => <Details message={message} onClose={close} />);
      const send = async (body: NewFeedback, signal: AbortSignal) => {
        await chat.rate(inferenceId, body, signal);
        rated(message, body.score);
      };
      const rate = (score: 0 | 1) =>
        mayRate(message) &&
        (() => overlays.open((close) => <FeedbackDialog score={score} send={send} onClose={close} />));
      const documents = queries.getQueryData<Document[]>(['documents']) ?? [];
      return {
        suggestion: details,
        badge: details,
        context:
          isReply &&
          chat.isServer &&
          (() =>
            overlays.open((close) => <ContextPanel inferenceId={inferenceId} documents={documents} onClose={close} />)),
        thumbsUp: rate(1),
        thumbsDown: rate(0),
        copy: () => copy(text, isReply ? t('the reply') : t('the prompt')),
        inference: identity?.isAdmin && (() => go(withQuery(INFERENCES_HOME, { inference_id: inferenceId }))),
      };
    },
    hintFor(message) {
      const passages = queries.getQueryData<Passage[]>(contextKey(message.inferenceId));
      const hints = {
        b: t('badge'),
        c: message.isReply && chat.isServer && `${t('context')}${passages ? ` (${passages.length})` : ''}`,
        '+ -': mayRate(message) && t('feedback'),
        y: t('copy'),
      };
      return Object.entries(hints)
        .flatMap(([key, label]) => (label ? [`${theme.primary(key)} ${theme.muted(label)}`] : []))
        .join('  ');
    },
  };
}
