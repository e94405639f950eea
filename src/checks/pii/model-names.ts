import type { LocalModel } from '../../llm/local/catalogue.ts';
import { entitiesIn } from '../../llm/local/entities.ts';
import { rounded } from '../check.ts';
import { namesIn } from './names.ts';
import type { Finding } from './recogniser.ts';

/** Persons and places by a named-entity model. It has no label for NRP and reads lower case badly, so the word list adds those. */
export async function namesByModel(model: LocalModel, text: string): Promise<Finding[]> {
  const found = (await entitiesIn(model, text)).flatMap(({ label, start, end, confidence }): Finding[] => {
    const entity = /^PER/i.test(label) ? 'PERSON' : /^(LOC|GPE)/i.test(label) ? 'LOCATION' : undefined;
    return entity && /\p{L}.|\p{sc=Han}/u.test(text.slice(start, end))
      ? [{ entity, start, end, confidence: rounded(confidence) }]
      : [];
  });
  const added = namesIn(text).filter(
    ({ entity, start, confidence }) => entity === 'NRP' || confidence >= 0.9 || /\p{Ll}/u.test(text.charAt(start)),
  );
  return [...found, ...added];
}
