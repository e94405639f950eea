import { useState } from 'react';
import { saveSettings } from '../../config/save-settings.ts';
import { isOn, readSettings, variableOf } from '../../config/settings.ts';
import { theme } from '../../drawing/theme.ts';
import { t } from '../../text/translate.ts';
import { useSession } from '../shell/session.ts';
import { useAction } from '../shell/use-action.ts';
import { Form } from '../widgets/form.tsx';
import { formButtons } from '../widgets/form-buttons.ts';
import { paragraph } from '../widgets/lines.tsx';

/** This machine's endpoint, which the embedded service uses, and chat where a server has that off. */
export function ModelForm({ onClose }: { onClose(): void }) {
  const { env, folders } = useSession().factory;
  const action = useAction();
  const [saved] = useState(() => readSettings(env));
  const [url, setUrl] = useState(saved['llm.url'] ?? '');
  const [model, setModel] = useState(saved['llm.model'] ?? '');
  const [key, setKey] = useState('');
  const [judge, setJudge] = useState(isOn(saved['llm.judge'], true));
  const save = () =>
    saveSettings(folders, {
      'llm.url': url.trim() || undefined,
      'llm.model': model.trim() || undefined,
      'llm.judge': judge ? undefined : 'off',
      ...(key !== '' && { 'llm.key': key }),
    });
  const outcome = { failure: t('Failed to save your settings'), success: t('Language model saved'), onDone: onClose };
  const onSubmit = !action.busy && (() => action.run(save, outcome));
  const about = env[variableOf('llm.url')]
    ? t('HANDRAIL_LLM_URL is set, and wins over this address.')
    : t('Any OpenAI-compatible endpoint. For a small local model in its place, run: handrail weights pull chat');

  return (
    <Form
      title={t('Language model')}
      width={68}
      enterSubmits
      rows={[
        {
          id: 'url',
          kind: 'text',
          label: t('Address'),
          value: url,
          placeholder: 'http://localhost:11434/v1',
          onChange: setUrl,
        },
        { id: 'model', kind: 'text', label: t('Model'), value: model, onChange: setModel },
        {
          id: 'key',
          kind: 'text',
          label: t('API key'),
          value: key,
          short: 'secret',
          placeholder: saved['llm.key'] ? t('unchanged') : t('if it needs one'),
          onChange: setKey,
        },
        {
          id: 'judge',
          kind: 'check',
          text: t('Also judge sensitive-data and hallucination rules'),
          value: judge,
          onChange: setJudge,
        },
        { id: 'about', kind: 'note', lines: (width) => paragraph(about, width, theme.muted) },
        ...formButtons({ text: t('Save'), onSubmit, onClose, failure: action.failure }),
      ]}
      onSubmit={onSubmit}
      onClose={onClose}
    />
  );
}
