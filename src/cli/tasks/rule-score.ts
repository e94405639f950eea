import { InputError } from '../../errors/input-error.ts';
import type { AnyRule } from '../../workflows/policy/written.ts';
import type { LabelledColumns } from '../../workflows/tasks/labelled-file.ts';
import type { RuleOwner } from '../../workflows/tasks/rules.ts';
import { EXIT, unlessClosed } from '../exit.ts';
import type { Invocation } from '../invocation.ts';
import { fraction, option, repeatable } from '../options.ts';
import type { Verb } from '../verb.ts';
import { defaultOption, findRule, type OwnerFlags } from './find-rules.ts';
import { draftFrom, type RuleFlags, ruleOptions } from './rule-flags.ts';
import type { ScoredRow } from './score-report.ts';

interface ScoreFlags extends OwnerFlags, LabelledColumns {
  readonly file?: string;
  readonly since?: string;
  readonly sweep?: boolean;
  readonly failUnder?: number;
}

/** The rule that the flags describe, or a saved rule as they change it. */
async function ruleToScore(invocation: Invocation, flags: OwnerFlags & Partial<RuleFlags>, args: readonly string[]) {
  const saved = args.length > 0 || flags.default ? await findRule(invocation, flags, args) : undefined;
  if (!saved && !flags.type) throw new InputError('Name a task and a rule, or describe a rule with --type.');
  const rule: AnyRule = await draftFrom(flags, saved?.rule);
  return { rule, owner: saved?.owner };
}

async function rowsInFile(
  invocation: Invocation,
  file: string,
  rule: AnyRule,
  columns: LabelledColumns,
): Promise<ScoredRow[]> {
  const { readLabelled } = await import('../../workflows/tasks/labelled-file.ts');
  const { rows, unread } = await readLabelled(file, invocation.reading(file), rule, columns);
  invocation.noteUnread(unread);
  return rows;
}

async function rowsInReviews(
  invocation: Invocation,
  rule: AnyRule,
  owner: RuleOwner | undefined,
  since: string | undefined,
): Promise<ScoredRow[]> {
  if (owner === undefined) throw new InputError('Give --file, or name a task and a rule to use its reviews.');
  const { labelsOf, requireReviews } = await import('../../workflows/inferences/reviews.ts');
  const client = await invocation.client();
  await requireReviews(client);
  const { readRange } = await import('../../time/time-range.ts');
  const filter = {
    task_ids: owner === null ? undefined : [owner],
    start_time: readRange(since, undefined, Date.now()).start,
  };
  const { rows, withoutText } = await labelsOf(client, rule, filter);
  if (withoutText > 0) invocation.note(`Reviews left out, since the log does not hold their text: ${withoutText}.`);
  if (withoutText > 0 && rows.length === 0)
    throw new InputError('No review is left to score on. For their counts, see: handrail inference stats --by rule');
  if (rows.length === 0)
    throw new InputError(
      'This rule has no reviews. Give --file, press w in the log, or run: handrail inference feedback ID --rule NAME',
    );
  invocation.note(`Reviews to score on: ${rows.length}. Recall counts only the misses that somebody has marked.`);
  return rows;
}

export const score: Verb<ScoreFlags & Partial<RuleFlags>> = {
  usage: 'score [task] [rule]',
  summary: "Measure a rule's precision and recall on a labelled file, or on its reviews",
  details:
    'A label of true, 1, yes or fail means that the rule should fail the row. Flags change a saved rule for this run only, and nothing is stored. Exits with 3 under --fail-under, and with 5 if the rule could not run on some row.',
  options: [
    defaultOption(),
    option('-f, --file <file>', "table of texts and labels, or - for standard input (default: the rule's reviews)"),
    option('--since <time>', 'only the reviews of inferences from this date, time or span').conflicts('file'),
    option('--sweep', 'score each threshold from 0.1 to 0.9 too, and name the best'),
    option('--fail-under <f1>', 'exit with 3 if F1 is lower').argParser(fraction),
    option('--text-column <name>', 'column of the texts (default: text, prompt, response or the like)'),
    option('--label-column <name>', 'column of the labels (default: label, expected or the like)'),
    option('--context-column <name>', 'column of what a response must agree with (default: context)'),
    repeatable('--fail-label <label>', 'label of the rows that should fail; all others should pass'),
    ...ruleOptions().map((each) => each.makeOptionMandatory(false)),
  ],
  prints: true,
  examples: [
    'handrail rule score --type toxicity --file comments.csv --sweep',
    'handrail rule score support-bot Tone --sweep',
    'handrail rule score support-bot Rivals --file labelled.jsonl --fail-under 0.9',
    'handrail rule score --type hallucination --file answers.csv --label-column supported --fail-label false',
  ],
  async run(invocation, flags, args) {
    const { scoreRule, whyUnavailable } = await import('../../workflows/tasks/score-rule.ts');
    const { printScore } = await import('./score-report.ts');
    const { rule, owner } = await ruleToScore(invocation, flags, args);
    const rows = await (flags.file === undefined
      ? rowsInReviews(invocation, rule, owner, flags.since)
      : rowsInFile(invocation, flags.file, rule, flags));
    const client = await invocation.client();
    const scored = await scoreRule(client, rule, rows, {
      sweep: flags.sweep,
      signal: invocation.factory.signal,
      onProgress: (done, total) => invocation.progress.show('Scoring', done, total),
    });
    await printScore(invocation, scored, flags.file === undefined).catch(unlessClosed);

    const [unchecked] = scored.unavailable_rows;
    if (unchecked) {
      const reason = (await whyUnavailable(client, rule, unchecked)) ?? unchecked.result;
      const place = unchecked.inference_id ? `Inference ${unchecked.inference_id}` : `Line ${unchecked.line}`;
      const counts = `${scored.unavailable} of ${scored.rows} rows`;
      invocation.note(`The rule did not run on ${counts}, which no figure counts. ${place}: ${reason}`);
    }
    const ranOnSome = scored.unavailable < scored.rows;
    if (ranOnSome && (scored.f1 ?? 0) < (flags.failUnder ?? 0)) {
      invocation.note(`F1 does not reach ${flags.failUnder}.`);
      return EXIT.checkFailed;
    }
    return [scored, ...(scored.sweep ?? [])].some(({ unavailable }) => unavailable > 0) ? EXIT.notChecked : EXIT.done;
  },
};
