import { useQuery } from '@tanstack/react-query';
import { type Document, listDocuments } from '../../api/chat/documents.ts';
import { truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { chosenAmong, isOwn, removeDocument } from '../../workflows/chat/documents.ts';
import { useKeys } from '../keys/use-keys.ts';
import { useSession } from '../shell/session.ts';
import { useAction } from '../shell/use-action.ts';
import { useProfileState } from '../shell/use-profile-state.ts';
import { Confirm } from '../widgets/confirm.tsx';
import { paragraph, type Size, spread } from '../widgets/lines.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { useSelection, useWindowTop } from '../widgets/use-list.ts';
import { DOCUMENT_KEYS } from './keys.ts';
import { Upload } from './upload.tsx';
import { useChat } from './use-chat.ts';

interface Sidebar {
  readonly lines: string[];
  readonly chosen: number;
  upload(): void;
}

/** The documents beside the chat: the user's own, then the global ones. */
export function useDocuments({ width, height }: Size, focused: boolean): Sidebar {
  const { client, identity, may } = useSession();
  const overlays = useOverlays();
  const action = useAction();
  const [state, saveState] = useProfileState();
  const query = useQuery({
    queryKey: ['documents'],
    enabled: useChat().isServer,
    meta: { failure: t('Failed to get documents') },
    queryFn: ({ signal }) => client.call(listDocuments, {}, signal),
  });
  const own = (query.data ?? []).filter((document) => isOwn(document, identity));
  const all = [...own, ...(query.data ?? []).filter((document) => !own.includes(document))];
  const chosen = chosenAmong(all, state?.documents);
  const { index } = useSelection(
    all.map(({ id }) => id),
    height,
    { active: focused },
  );
  const document = focused ? all[index] : undefined;

  const remove = (doomed: Document) => () =>
    overlays.open((close) => (
      <Confirm
        title={t('Delete document')}
        question={`${t('Are you sure you want to delete this Document?')}\n${cleanField(doomed.name)}`}
        verb={t('Delete')}
        onConfirm={() =>
          action.run((signal) => removeDocument(client, doomed, signal), { failure: t('Failed to delete document.') })
        }
        onClose={close}
      />
    ));
  useKeys(DOCUMENT_KEYS, {
    toggle:
      document &&
      (() =>
        saveState({
          documents: chosen.includes(document.id)
            ? chosen.filter((id) => id !== document.id)
            : [...chosen, document.id],
        })),
    remove: document && own.includes(document) && may('chat') && remove(document),
  });
  const onUploaded = ({ id }: { id: string }) => state?.documents && saveState({ documents: [...chosen, id] });
  const upload = () => overlays.open((close) => <Upload onUploaded={onUploaded} onClose={close} />);

  const note = (text: string) => paragraph(text, width, theme.muted);
  const row = (each: Document) => {
    const text = truncate(`[${chosen.includes(each.id) ? 'x' : ' '}] ${cleanField(each.name)}`, width);
    return each === document ? theme.primary(theme.inverse(text)) : text;
  };
  const heading = (text: string) => theme.strong(focused ? theme.primary(text) : text);
  const head = [
    spread(heading(t('Documents')), may('chat') ? `${theme.primary('a')} ${t('add')}` : '', width),
    ...(all.length > 0
      ? note(t('Select which uploaded documents should be considered when generating a response'))
      : []),
  ];
  const others = all.length > own.length ? ['', heading(t('Global documents')), ...all.slice(own.length).map(row)] : [];
  const rows = [...own.map(row), ...others];
  const line = index < own.length ? index : index + 2;
  const top = useWindowTop(index === 0 ? 0 : line, line + 1, height - head.length, rows.length);
  const empty = [
    ...paragraph(t('Upload your documents!'), width, heading),
    '',
    ...note(t('Get started by uploading documents you want the model to reference when generating a response')),
    '',
    may('chat') ? `${theme.primary('a')} ${t('Upload documents')}` : '',
  ];
  const unloaded = query.isError ? paragraph(t('Failed to get documents'), width, theme.bad) : note(t('Loading...'));
  const lines = !query.data ? [...head, ...unloaded] : all.length === 0 ? empty : [...head, ...rows.slice(top)];
  return { lines, chosen: chosen.length, upload };
}
