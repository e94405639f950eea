import { InputError, messageOf } from '../errors/input-error.ts';
import { t } from '../text/translate.ts';
import { readSpan, spanText } from '../time/span.ts';
import { readNumber } from '../workflows/monitoring/filters.ts';

/** One thing that an action or a filter asks for. It is a flag of the command and a field of the form. */
export interface Input {
  readonly label: string;
  /** The flag's help, and the field's hint. */
  readonly hint?: string;
  /** Without a kind, it is text. A `span` is a length of time in minutes. A `secret` never comes from a flag. */
  readonly kind?: 'list' | 'switch' | 'number' | 'span' | 'secret';
  /** A command takes it as an argument, without a flag. */
  readonly argument?: boolean;
  readonly required?: boolean;
  /** The only values that it can have. With an empty one among them, a form can leave it unset. */
  readonly options?: readonly string[];
  /** What a form holds for it at first. The action must assume the same where a command leaves it out. */
  readonly usual?: string;
  /** What stands between a list's items in a form. The default is a comma. */
  readonly separator?: string;
  /** Where a command finds a secret before it asks. */
  readonly environmentVariable?: string;
  /** A piped secret is all that is left of standard input, where others take a line. */
  readonly manyLines?: boolean;
  /** It guards against a typing error, so a script is not asked for it. */
  readonly terminalOnly?: boolean;
  /** Which of the action's steps it belongs to, from 0. */
  readonly step?: number;
  /** Whether to ask for it, given what has been typed for the other inputs. */
  when?(texts: Texts): boolean;
}

/** Inputs by their ids, in the order in which they are asked for. A flag is the id in kebab case. */
export type Inputs = Readonly<Record<string, Input>>;

/** What has been typed for each input, before it is read. */
export type Texts = Readonly<Record<string, string | undefined>>;

type TextOf<Declared> = Declared extends { options: readonly (infer Option)[] } ? Exclude<Option, ''> : string;

/** A number that is given as empty text is null, which lets an edit remove it. */
interface ValueByKind<Declared> {
  list: TextOf<Declared>[];
  switch: boolean;
  number: number | null;
  span: number | null;
  secret: string;
}

type GivenValue<Declared> = Declared extends { kind: infer Kind extends keyof ValueByKind<Declared> }
  ? ValueByKind<Declared>[Kind]
  : TextOf<Declared>;

type IsAlwaysGiven<Declared> = Declared extends { when: unknown }
  ? false
  : Declared extends { required: true }
    ? true
    : false;

/** The values of some inputs, with the types that their declarations imply. One that was not given is undefined. */
export type Values<Declared> = {
  readonly [Id in keyof Declared]:
    | GivenValue<Declared[Id]>
    | (IsAlwaysGiven<Declared[Id]> extends true ? never : undefined);
};

/** Values as the commands and forms see them, which serve any inputs. */
export type AnyValues = Readonly<Record<string, unknown>>;

/** A fault in one input, which a form shows by that field. */
export class FieldError extends InputError {
  readonly field: string;

  constructor(field: string, message: string) {
    super(message);
    this.field = field;
  }
}

export const NAME_INPUT = { label: 'Name', argument: true, required: true } as const;

/** A form shows a switch as a choice between these two words. */
export const SWITCH_WORDS = ['no', 'yes'] as const;

function readOption({ options }: Input, text: string): string {
  if (!options) return text;
  const found = options.find((option) => option.toLowerCase() === text.toLowerCase());
  if (!found) throw new InputError(t('Choose from: {{names}}.', { names: options.filter(Boolean).join(', ') }));
  return found;
}

export function readItems(input: Input, items: readonly string[]): string[] {
  return items
    .map((item) => item.trim())
    .filter(Boolean)
    .map((item) => readOption(input, item));
}

export function readValue(input: Input, text: string | undefined): unknown {
  if (text === undefined) return undefined;
  switch (input.kind) {
    case 'switch':
      return text === 'yes';
    case 'list':
      return readItems(input, text.split(text.includes('\n') ? '\n' : (input.separator ?? ',')));
    case 'number':
      return text ? readNumber(text) : null;
    case 'span':
      return text ? readSpan(text) : null;
    default:
      if (text === '' && input.options && !input.required) return undefined;
      return readOption(input, text);
  }
}

/** The text that a form shows for a value. */
export function textOf({ kind, separator = ',' }: Input, value: unknown): string | undefined {
  if (value === undefined) return undefined;
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.join(`${separator} `);
  if (kind === 'span' && typeof value === 'number') return spanText(value);
  return String(value ?? '');
}

/** A field that was left alone keeps its initial value, since an item of a list may itself hold the separator. */
export function readValues(inputs: Inputs, texts: Texts, initial: AnyValues = {}): AnyValues {
  return Object.fromEntries(
    Object.entries(inputs).map(([id, input]) => {
      const unchanged = texts[id] === textOf(input, initial[id]);
      try {
        return [id, unchanged ? initial[id] : readValue(input, texts[id])];
      } catch (error) {
        throw new FieldError(id, messageOf(error));
      }
    }),
  );
}
