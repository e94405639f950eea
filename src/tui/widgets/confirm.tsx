import { useKeys } from '../keys/use-keys.ts';
import { Form } from './form.tsx';
import { formButtons } from './form-buttons.ts';
import { CONFIRM_KEYS } from './keys.ts';
import { paragraph } from './lines.tsx';

interface ConfirmProps {
  readonly title: string;
  readonly question: string;
  readonly verb: string;
  onConfirm(): void;
  onClose(): void;
}

/** Asks before something is lost. Cancel has the focus, so a stray Enter is harmless. */
export function Confirm({ title, question, verb, onConfirm, onClose }: ConfirmProps) {
  const confirm = () => {
    onClose();
    onConfirm();
  };
  useKeys(CONFIRM_KEYS, { yes: confirm, no: onClose });
  return (
    <Form
      title={title}
      width={56}
      initialFocus="cancel"
      rows={[
        { id: 'question', kind: 'note', lines: (width) => paragraph(question, width) },
        ...formButtons({ text: verb, onSubmit: confirm, onClose }),
      ]}
      onSubmit={false}
      onClose={onClose}
    />
  );
}
