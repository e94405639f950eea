/** The parts of a PDF.js annotation that say what was filled in. */
interface Annotation {
  readonly subtype: string;
  /** Left, bottom, right and top. */
  readonly rect: readonly [number, number, number, number];
  readonly hidden?: boolean;
  readonly password?: boolean;
  readonly fieldType?: string;
  readonly fieldName?: string;
  readonly alternativeText?: string;
  readonly fieldValue?: string | string[] | null;
  readonly options?: readonly { exportValue: string; displayValue: string }[];
  /** The value that a radio button or a check box has when it is chosen. */
  readonly buttonValue?: string;
  readonly exportValue?: string;
  readonly contentsObj?: { str: string };
}

/** A run of text on a page, and where its baseline starts. */
export interface TextRun {
  text: string;
  readonly x: number;
  readonly y: number;
  readonly endsLine: boolean;
}

function filledValue(field: Annotation): string {
  if (field.hidden || field.password) return '';
  // A form without fields is filled in by typing over it.
  if (field.subtype === 'FreeText') return field.contentsObj?.str ?? '';
  const values = [field.fieldValue ?? []].flat();
  if (field.fieldType === 'Btn') {
    const chosen = field.buttonValue ?? field.exportValue;
    return values.find((value) => value === chosen && value !== 'Off') ?? '';
  }
  const shown = (value: string) => field.options?.find((option) => option.exportValue === value)?.displayValue ?? value;
  return values.map(shown).join(', ');
}

/** The nearest text to the left of a field. A button's label can be on either side, so none is guessed for it. */
function labelOf(field: Annotation, runs: readonly TextRun[]): TextRun | undefined {
  if (field.fieldType === 'Btn') return undefined;
  const [left, bottom, , top] = field.rect;
  const beside = runs.filter(({ text, x, y }) => text.trim() !== '' && x < left && y >= bottom && y <= top);
  return beside.sort((a, b) => a.x - b.x).at(-1);
}

/** A page's text with each filled value after its label. A value that has no label beside it comes last, under its field's name. */
export function textWithValues(pageRuns: readonly TextRun[], annotations: readonly Annotation[]): string {
  const runs = pageRuns.map((run) => ({ ...run }));
  const unlabelled: string[] = [];
  for (const field of annotations) {
    const value = filledValue(field).trim();
    if (value === '') continue;
    const label = labelOf(field, runs);
    const name = field.alternativeText || field.fieldName;
    if (label) label.text = `${label.text.trimEnd()} ${value}${label.endsLine ? '' : ' '}`;
    else unlabelled.push(name ? `${name}: ${value}` : value);
  }
  const printed = runs.map(({ text, endsLine }) => (endsLine ? `${text}\n` : text)).join('');
  return [printed.trimEnd(), ...unlabelled].join('\n');
}
