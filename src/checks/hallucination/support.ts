import { FUNCTION_WORDS, stemOf, wordsOf } from '../../text/words.ts';
import { type Ruling, SUPPORTED, sentencesOf, withoutCourtesy } from './claims.ts';
import { type Clause, clausesOf, type Quantity } from './clauses.ts';

// The share of a claim's content words that the context must have.
const COVERAGE = 0.75;
// Only so many of a word's clauses are compared, which keeps the time linear however often the word comes.
const CLAUSES_PER_TERM = 200;
// Words are taken rarest first, until they have led to this many clauses.
const CANDIDATES = 24;
const OPPOSING = ['un', 'in', 'im', 'il', 'ir', 'dis', 'non'];
const PERSONAL = /\b(?:i|my|me)\b/;
const HEARSAY = /\bi (?:have |ve |just |do |also )?(?:heard|read|know|learned|found)\b/g;

interface Placed extends Clause {
  /** The terms of its whole sentence. */
  readonly around: ReadonlySet<string>;
}

const shared = (terms: Iterable<string>, others: ReadonlySet<string>) =>
  [...terms].filter((term) => others.has(term)).length;
const unsupported = (reason: string): Ruling => ({ valid: false, reason });
const shown = ({ value, unit }: Quantity) => (unit ? `${value} (${unit})` : value);

function placed(sentence: string): Placed[] {
  const clauses = clausesOf(sentence);
  const around = new Set(clauses.flatMap(({ terms }) => [...terms]));
  return clauses.map((clause) => ({ ...clause, around }));
}

/** A context, indexed so that claims can be held against it by their words. */
export class Evidence {
  private readonly clausesWith = new Map<string, Placed[]>();
  private readonly starts = new Set<string>();
  private readonly unitsOf = new Map<string, Set<string | undefined>>();
  private readonly units = new Set<string | undefined>();
  private readonly words: ReadonlySet<string>;

  constructor(context: string) {
    this.words = new Set(wordsOf(context));
    for (const clause of sentencesOf(context).flatMap(placed)) {
      for (const { value, unit } of clause.quantities) {
        this.unitsOf.set(value, (this.unitsOf.get(value) ?? new Set()).add(unit));
        this.units.add(unit);
      }
      for (const key of new Set([
        ...clause.terms,
        ...clause.quantities.flatMap(({ value, unit }) => [value, unit ?? value]),
      ])) {
        const clauses = this.clausesWith.get(key) ?? [];
        if (clauses.length < CLAUSES_PER_TERM) clauses.push(clause);
        this.clausesWith.set(key, clauses);
        this.starts.add(key.slice(0, 6));
      }
    }
  }

  /** "depicted" is taken for "depiction". */
  private has(term: string): boolean {
    return this.clausesWith.has(term) || (term.length >= 6 && this.starts.has(term.slice(0, 6)));
  }

  /** The clauses that say most of what this one says; several where they tie. */
  private nearest(clause: Placed, fits: (other: Placed) => boolean = () => true): Placed[] {
    const keys = [...clause.terms, ...clause.quantities.flatMap(({ value, unit }) => [value, unit ?? value])];
    const candidates = new Set<Placed>();
    for (const clauses of keys.map((key) => this.clausesWith.get(key) ?? []).sort((a, b) => a.length - b.length)) {
      if (candidates.size >= CANDIDATES) break;
      for (const other of clauses) if (fits(other)) candidates.add(other);
    }
    const scored = [...candidates].map((other) => ({
      other,
      score: 2 * shared(clause.terms, other.terms) + shared(clause.around, other.around),
    }));
    const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
    return scored.filter(({ score }) => score === best).map(({ other }) => other);
  }

  private wrongNumber(clause: Placed): Ruling | undefined {
    for (const quantity of clause.quantities) {
      const { value, unit } = quantity;
      const units = this.unitsOf.get(value);
      if (!units) return unsupported(`The context does not have the number ${value}.`);
      if (unit && !units.has(unit) && (this.units.has(unit) || !(units.has(undefined) || this.has(unit))))
        return unsupported(`The context has ${value} with another unit than in ${shown(quantity)}.`);
      const rivals = this.nearest(clause, (other) => other.quantities.some((each) => each.unit === unit));
      const agrees = rivals.some((other) => other.quantities.some((each) => each.value === value));
      if (units.has(unit) && rivals.length > 0 && !agrees)
        return unsupported(`The context gives ${shown(quantity)} for something else.`);
    }
    return undefined;
  }

  private wrongNegation(clause: Placed): Ruling | undefined {
    for (const term of clause.terms) {
      const opposites = OPPOSING.flatMap((prefix) => [
        prefix + term,
        ...(term.startsWith(prefix) ? [term.slice(prefix.length)] : []),
      ]);
      const opposite =
        !this.has(term) && opposites.find((each) => each.length > 3 && term.length > 3 && this.clausesWith.has(each));
      // "Not available" and "unavailable" agree.
      if (opposite)
        return this.clausesWith.get(opposite)?.some((other) => !other.denied !== !clause.denied)
          ? undefined
          : unsupported('The context says the opposite.');
    }
    const nearest = this.nearest(clause);
    const denies = (other: Placed) =>
      other.denied !== undefined && (other.denied.length === 0 || shared(other.denied, clause.terms) > 0);
    if (clause.denied)
      return nearest.some((other) => other.denied)
        ? undefined
        : unsupported('The claim has a negation that the context does not.');
    return nearest.length > 0 && nearest.every(denies) ? unsupported('The context negates this.') : undefined;
  }

  rule(claim: string): Ruling {
    const clauses = placed(claim);
    const said = withoutCourtesy(claim).replace(HEARSAY, '');
    const terms = [...new Set(clausesOf(said).flatMap((clause) => [...clause.terms]))].filter((term) =>
      clauses[0]?.around.has(term),
    );
    const lacking = terms.filter((term) => !this.has(term));
    const spelled = (stems: string[]) =>
      [...new Set(wordsOf(claim).filter((word) => stems.includes(stemOf(word))))].slice(0, 8).join(', ');
    const names = (claim.match(/(?<=[\p{L}\d,] )\p{Lu}\p{Ll}[\p{L}]*/gu) ?? []).filter((name) =>
      wordsOf(name).some((word) => !FUNCTION_WORDS.has(word) && lacking.includes(stemOf(word))),
    );

    if (names.length > 0)
      return unsupported(`The context does not name ${[...new Set(names)].slice(0, 8).join(', ')}.`);
    for (const clause of clauses) {
      const wrong = this.wrongNumber(clause);
      if (wrong) return wrong;
    }
    if (lacking.length > terms.length * (1 - COVERAGE))
      return unsupported(`The context does not mention: ${spelled(lacking)}.`);
    for (const clause of clauses) {
      const wrong = this.wrongNegation(clause);
      if (wrong) return wrong;
    }
    const personal = PERSONAL.test(said) && !['i', 'my', 'me'].some((word) => this.words.has(word));
    return personal
      ? unsupported('This is a personal view or experience, which the context does not give.')
      : SUPPORTED;
  }
}
