import TextInput from 'ink-text-input';
import { useRef, useState } from 'react';
import { useIsOnTop, useTyping } from '../keys/use-keys.ts';

/** What each kind of short field may hold while it is typed. A number may have a sign, an exponent or a unit. */
const FORMS = {
  digits: /^\d{0,9}$/,
  number: /^[ -~]{0,24}$/,
  id: /^[!-~]*$/,
  secret: /^\P{Cc}*$/u,
};

export type ShortKind = keyof typeof FORMS;

const EDITING_KEYS = ['backspace', 'delete', 'left', 'right'];

interface ShortFieldProps {
  readonly kind: ShortKind;
  readonly value: string;
  onChange(value: string): void;
}

/** The field for a number, an id or a secret. Free text has the editor, since ink-text-input counts code units. */
export function ShortField({ kind, value, onChange }: ShortFieldProps) {
  // The input keeps its own cursor, so it starts afresh whenever the text is not what it made of a key.
  const [starts, setStarts] = useState(0);
  const restart = () => setStarts((count) => count + 1);
  // The input hears every key after the router has, and would type the S of Ctrl+S.
  const isEditing = useRef(false);
  useTyping(({ name, text = '' }) => {
    isEditing.current = name !== 'paste' && (text !== '' || EDITING_KEYS.includes(name));
    if (name !== 'paste' && name !== 'ctrl+u') return isEditing.current;
    const replaced = name === 'paste' ? value + text.trim() : '';
    if (FORMS[kind].test(replaced)) onChange(replaced);
    restart();
    return true;
  });
  return (
    <TextInput
      key={starts}
      value={value}
      mask={kind === 'secret' ? '*' : undefined}
      focus={useIsOnTop()}
      onChange={(typed) => (isEditing.current && FORMS[kind].test(typed) ? onChange(typed) : restart())}
    />
  );
}
