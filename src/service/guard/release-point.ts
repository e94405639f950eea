// Where a text that is still arriving can be cut, so that what comes before the cut can be judged without the rest.
import type { Rule } from '../../api/tasks/rule.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import type { TaskPolicy } from '../tasks/rule-cache.ts';

/** A span of up to this many characters is always seen whole before any of it leaves. */
const LONGEST_SPAN = 256;
/** A character may take two of a string's units. */
const SURROGATES = /[\ud800-\udbff]/g;
/** Without a sentence's end, text leaves in steps of at least this much, which bounds how often it is read again. */
const SHORTEST_STEP = 64;
const LONGEST_WORD = 64;

const SENTENCE_END = /[.!?](?=\s)|[。！？](?=[^\ud800-\udbff])/g;
/** As much of a sentence's end as a rule is shown, to say whether a match may go on past it. */
const ENDING_CHARACTERS = 16;
const SPACE = /\s/;

export interface ReleasePoint {
  /** The text before this may leave once it is checked. */
  readonly cut: number;
  /** The checks read up to here. Half a word is left out, as it could be taken for another word. */
  readonly readable: number;
}

/** Whether a match of any rule may go on from the mark that ends `before` into the character `next`. */
type MayCross = (before: string, next: string) => boolean;

const crossings = new WeakMap<TaskPolicy, Promise<MayCross>>();

async function crossingOfRule({ type, config }: Rule): Promise<MayCross> {
  const mayCross = await describeRuleType(type).masking?.loadCrossing?.();
  return (before, next) => mayCross?.(config ?? {}, before, next) ?? false;
}

async function crossingOfRules(rules: readonly Rule[]): Promise<MayCross> {
  const all = await Promise.all(rules.filter(({ observe }) => !observe).map(crossingOfRule));
  return (before, next) => all.some((mayCross) => mayCross(before, next));
}

export function crossingOf(task: TaskPolicy): Promise<MayCross> {
  const crossing = crossings.get(task) ?? crossingOfRules(task.response);
  crossings.set(task, crossing);
  return crossing;
}

/** The nearest place at or before an offset that parts no word, or failing that no character. */
export function wordEdge(text: string, offset: number): number {
  for (let at = offset; at > 0 && at > offset - LONGEST_WORD; at--) if (SPACE.test(text.charAt(at - 1))) return at;
  const unit = text.charCodeAt(offset - 1);
  return unit >= 0xd800 && unit <= 0xdbff ? offset - 1 : offset;
}

/** The offset that lies a longest span before another. */
export function spanBefore(text: string, offset: number): number {
  const pairs = text.slice(Math.max(0, offset - 2 * LONGEST_SPAN), offset).match(SURROGATES)?.length ?? 0;
  return Math.max(0, offset - LONGEST_SPAN - pairs);
}

function lastSentenceEnd(text: string, mayCross: MayCross): number {
  const ends = [...text.matchAll(SENTENCE_END)].map(({ index }) => index + 1);
  const isSafe = (end: number) => !mayCross(text.slice(Math.max(0, end - ENDING_CHARACTERS), end), text.charAt(end));
  return ends.findLast(isSafe) ?? 0;
}

/** The last sentence's end that no match can cross, or else the place that is a longest span from the end. */
export function releasePoint(held: string, mayCross: MayCross): ReleasePoint | undefined {
  const sentence = lastSentenceEnd(held, mayCross);
  if (sentence === 0 && held.length < LONGEST_SPAN + SHORTEST_STEP) return undefined;
  const readable = wordEdge(held, held.length);
  const distant = wordEdge(held, spanBefore(held, readable));
  if (distant >= sentence + SHORTEST_STEP) return { cut: distant, readable };
  return sentence > 0 ? { cut: sentence, readable: Math.max(readable, sentence) } : undefined;
}
