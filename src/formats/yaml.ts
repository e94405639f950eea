import { closest, distance } from 'fastest-levenshtein';
import { isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import { InputError, messageOf } from '../errors/input-error.ts';
import { quoted } from '../text/clean.ts';
import { unfenced } from './fence.ts';

export type Path = readonly PropertyKey[];

export interface YamlFile {
  /** Every scalar is the text that was typed, so `no`, `007` and `1.10` stay. A key with no value is left out. */
  readonly value: unknown;
  /** `file:line:column` of the value at a path, of its key, or else of the nearest thing around it. */
  placeOf(path: Path, part?: 'key'): string;
}

/** YAML, or JSON, which is YAML too. */
export function readYaml(whole: string, source: string): YamlFile {
  const lines = new LineCounter();
  const text = unfenced(whole)
    .replace(/\r\n?/g, '\n')
    // Text copied from a web page is indented with no-break spaces.
    .replace(/^[ \u00a0]+/gm, (indent) => ' '.repeat(indent.length));
  const document = parseDocument(text, {
    schema: 'failsafe',
    merge: true,
    lineCounter: lines,
    prettyErrors: false,
    logLevel: 'error',
  });
  const at = (offset: number) => `${source}:${Object.values(lines.linePos(offset)).join(':')}`;
  const [fault] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  if (fault) {
    const message =
      fault.code === 'MULTIPLE_DOCS' ? 'The file must hold one document' : fault.message.replace(/\.$/, '');
    throw new InputError(`${at(fault.pos[0])}: ${message}.`);
  }
  visit(document, {
    Pair(_, pair) {
      const { value } = pair;
      if (isScalar(value) && value.type === 'PLAIN' && /^(|~|null)$/.test(String(value.value))) pair.value = null;
    },
  });

  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: 10_000, reviver: (_, item) => item ?? undefined });
  } catch (error) {
    throw new InputError(`${source}: ${messageOf(error)}.`);
  }

  function placeOf(path: Path, part?: 'key'): string {
    const parent = document.getIn(path.slice(0, -1), true);
    const key = isMap(parent) ? parent.items.find((pair) => String(pair.key) === path.at(-1))?.key : undefined;
    const node = [part ? key : document.getIn(path, true), key].find(isNode);
    if (node?.range) return at(node.range[0]);
    return path.length > 0 ? placeOf(path.slice(0, -1)) : at(0);
  }
  return { value, placeOf };
}

export function nearestWord(typed: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const lower = typed.toLowerCase();
  const guess = closest(
    lower,
    known.map((word) => word.toLowerCase()),
  );
  const near = distance(lower, guess) <= Math.max(2, guess.length / 3) || (lower.length > 2 && guess.includes(lower));
  return known.find((each) =>
    near ? each.toLowerCase() === guess : lower.length > 3 && each.toLowerCase().includes(lower),
  );
}

/** A sentence that offers the nearest known word, or else lists them. */
export function didYouMean(typed: string, known: readonly string[]): string {
  if (known.length === 0) return '';
  const word = nearestWord(typed, known);
  return word === undefined ? ` Choose from: ${known.slice(0, 20).join(', ')}.` : ` Did you mean ${quoted(word)}?`;
}
