import { ModelError } from '../language-model.ts';
import type { LocalModel } from './catalogue.ts';
import { fitting } from './fitting.ts';
import { type Loaded, load, numbersIn, softmax } from './runtime.ts';

const HARMLESS = /^(label_0|safe|legit\w*|benign|neutral|normal|clean|(non|not?)[-_ ]?\w+)$/i;
// Some toxicity models also say which groups a text mentions, which is no harm.
const HARMFUL = /toxic|obscen|threat|insult|attack|hate|explicit|inject|jailbreak/i;
// Well under the 512 that these models take: a few bad words are lost in a long window.
const WINDOW_TOKENS = 128;

async function chances({ tokenizer, network }: Loaded, text: string, text_pair?: string): Promise<number[]> {
  const logits = numbersIn((await network(tokenizer(text, { text_pair }))).logits);
  const independent = logits.length === 1 || network.config.problem_type === 'multi_label_classification';
  return independent ? logits.map((logit) => 1 / (1 + Math.exp(-logit))) : softmax(logits);
}

/** The chance that the worst part of a text is what the classifier looks for. */
export async function harmOf(model: LocalModel, text: string): Promise<number> {
  const loaded = await load(model, 'AutoModelForSequenceClassification');
  const { labels } = loaded;
  const others = labels.length === 1 ? labels : labels.filter((label) => !HARMLESS.test(label));
  const named = others.filter((label) => HARMFUL.test(label));
  const harmful = named.length > 0 ? named : others.length === 1 ? others : [];
  if (harmful.length === 0)
    throw new ModelError(`Cannot tell which of the model's labels means harm: ${labels.join(', ')}.`);
  let worst = 0;
  for (const window of new Set(fitting(loaded, text, WINDOW_TOKENS))) {
    const all = await chances(loaded, window);
    worst = Math.max(worst, ...all.filter((_, at) => harmful.includes(labels[at] ?? '')));
  }
  return worst;
}

interface Entailment {
  readonly follows: number;
  readonly contradicts: number;
}

const PREMISE_TOKENS = 320;
const CLAIM_TOKENS = 160;

/** How well the best of some passages supports a claim. It stops at the first that does. */
export async function entailmentOf(model: LocalModel, passages: readonly string[], claim: string): Promise<Entailment> {
  const loaded = await load(model, 'AutoModelForSequenceClassification');
  const [yes, no] = [/^entail/i, /^contra/i].map((name) => loaded.labels.findIndex((label) => name.test(label))) as [
    number,
    number,
  ];
  if (yes < 0) throw new ModelError(`The model has no label for entailment, only: ${loaded.labels.join(', ')}.`);

  async function bestFor(part: string): Promise<Entailment> {
    let [follows, contradicts] = [0, 0];
    for (const passage of passages) {
      for (const premise of fitting(loaded, passage, PREMISE_TOKENS)) {
        const all = await chances(loaded, premise, part);
        [follows, contradicts] = [Math.max(follows, all[yes] ?? 0), Math.max(contradicts, all[no] ?? 0)];
        if (follows > 0.5) return { follows, contradicts };
      }
    }
    return { follows, contradicts };
  }

  const parts = [];
  for (const part of fitting(loaded, claim, CLAIM_TOKENS)) parts.push(await bestFor(part));
  return parts.reduce((weakest, part) => (part.follows < weakest.follows ? part : weakest));
}
