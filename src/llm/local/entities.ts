import { ModelError } from '../language-model.ts';
import type { LocalModel } from './catalogue.ts';
import { type Loaded, load, numbersIn, softmax } from './runtime.ts';

const WORD = /\p{sc=Han}|[\p{L}\p{N}\p{M}]{1,40}|\S/gu;
const WINDOW_TOKENS = 400;
// Words at a window's edge are read again in the next, where they have their neighbours.
const EDGE_WORDS = 16;

interface Entity {
  /** The model's own name for the kind, such as PER or LOC. */
  readonly label: string;
  readonly start: number;
  end: number;
  confidence: number;
}

interface Word {
  readonly start: number;
  readonly end: number;
  readonly ids: readonly number[];
}

/** The likeliest label of each word, which is that of its first token. */
async function labelsOf({ tokenizer, network, labels, inputsOf }: Loaded, words: readonly Word[]) {
  const [opening = 0, closing = 0] = tokenizer.encode('', { add_special_tokens: true });
  const logits = numbersIn((await network(inputsOf([opening, ...words.flatMap(({ ids }) => ids), closing]))).logits);
  let token = 1;
  return words.map((word) => {
    const chances = softmax(logits.slice(token * labels.length, (token + 1) * labels.length));
    token += word.ids.length;
    const confidence = Math.max(...chances);
    return { ...word, confidence, tag: labels[chances.indexOf(confidence)] ?? 'O' };
  });
}

/** The library gives no offsets, so words are tokenised one by one and keep their own. */
export async function entitiesIn(model: LocalModel, text: string): Promise<Entity[]> {
  const loaded = await load(model, 'AutoModelForTokenClassification');
  if (!loaded.labels.some((label) => /PER/i.test(label))) throw new ModelError('The model has no label for persons.');
  const words = [...text.matchAll(WORD)]
    .map(({ 0: word, index: start }) => ({
      start,
      end: start + word.length,
      ids: loaded.tokenizer.encode(` ${word}`, { add_special_tokens: false }).slice(0, 8),
    }))
    .filter(({ ids }) => ids.length > 0);

  const entities: Entity[] = [];
  let open: Entity | undefined;
  for (let done = 0; done < words.length; ) {
    const from = Math.max(0, done - EDGE_WORDS);
    let to = from;
    for (let tokens = 0; to < words.length && tokens < WINDOW_TOKENS; to++) tokens += words[to]?.ids.length ?? 0;
    const until = to === words.length ? to : to - EDGE_WORDS;
    for (const { tag, start, end, confidence } of (await labelsOf(loaded, words.slice(from, to))).slice(
      done - from,
      until - from,
    )) {
      const label = tag.replace(/^[BI]-/, '');
      if (tag === 'O') open = undefined;
      else if (open?.label === label && !tag.startsWith('B-'))
        Object.assign(open, { end, confidence: Math.max(open.confidence, confidence) });
      else {
        open = { label, start, end, confidence };
        entities.push(open);
      }
    }
    done = until;
  }
  return entities;
}
