import { DOCUMENT_TYPES, listDocuments, uploadDocument } from '../api/chat/documents.ts';
import type { Client } from '../client/client.ts';
import type { Folders } from '../config/paths.ts';
import type { Connection } from '../factory/factory.ts';
import { saveState } from '../profiles/state.ts';
import { DEMO_CONVERSATION, sendMessage } from '../workflows/chat/conversation.ts';
import { serverChat } from '../workflows/chat/server-chat.ts';
import { isLogged } from '../workflows/inferences/query/names.ts';
import { ensureDemoAccount } from './account.ts';
import { ensureDemoAlerts } from './alerts.ts';
import { ensureDemoSuite } from './bench.ts';
import { ensureDemoConnector } from './connector.ts';
import { ensureOlderLog } from './log.ts';
import { ensureDemoModel } from './model.ts';
import { seededRandom } from './random.ts';
import { DEMO_CHAT } from './scenes.ts';

interface Finishing {
  readonly folders: Folders;
  readonly signal: AbortSignal;
  onProgress?(done: number, total: number): void;
}

async function ensureDemoChat(client: Client): Promise<void> {
  if ((await client.call(listDocuments, {})).length === 0) {
    const file = new File([DEMO_CHAT.text], DEMO_CHAT.document, { type: DOCUMENT_TYPES.txt });
    await client.call(uploadDocument, { file });
  }
  if (await isLogged(client, 'conversation_id', DEMO_CONVERSATION)) return;
  const message = { prompt: DEMO_CHAT.prompt, conversation: DEMO_CONVERSATION, remembered: false, documents: [] };
  await sendMessage(serverChat(client), message);
}

/** Makes whatever the demo profile still lacks after `startDemo`, so that an interrupted demo is completed by the next. */
export async function finishDemo(
  { client, target }: Pick<Connection, 'client' | 'target'>,
  { folders, signal, onProgress }: Finishing,
): Promise<void> {
  const steps = [
    () =>
      ensureOlderLog(client, (done, total) => {
        signal.throwIfAborted();
        onProgress?.(done, total);
      }),
    () => ensureDemoChat(client),
    () => ensureDemoSuite(client, folders, signal),
    () => ensureDemoConnector(client, folders),
    () => ensureDemoAccount(client),
    () => ensureDemoModel(client, seededRandom(0)),
    () => ensureDemoAlerts(client),
    () => saveState(folders, target, { sampleUnfinished: false }),
  ];
  for (const step of steps) {
    signal.throwIfAborted();
    await step();
  }
}
