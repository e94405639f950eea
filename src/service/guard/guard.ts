import type { CallNotes, ToolCall } from '../../api/inferences/guard-notes.ts';
import type { Inference } from '../../api/inferences/inferences.ts';
import { counted, type RuleResult } from '../../api/inferences/rule-result.ts';
import { LIMITS } from '../../api/limits.ts';
import { type Action, strongest } from '../../api/tasks/guarding.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import type { Finding } from '../../checks/check.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import { newId } from '../../store/ids.ts';
import { recordPrompt, recordResponse } from '../../store/inferences/record.ts';
import type { InferenceResponse } from '../../store/inferences/rows.ts';
import type { Span } from '../../text/view.ts';
import { HttpError } from '../http-error.ts';
import type { Checker } from '../inferences/stage.ts';
import { countLogged } from '../inferences/stage.ts';
import { policyFor, type TaskPolicy } from '../tasks/rule-cache.ts';
import {
  isReadable,
  isSigned,
  type Part,
  type ReadablePart,
  type Replacements,
  type Turn,
  uncheckedIn,
} from './conversation.ts';
import { BETWEEN_TEXTS } from './joined.ts';
import { KnownValues } from './known-values.ts';
import { LogFilter } from './log-mode.ts';
import { Passage, requireWithinLimit } from './passage.ts';
import { merged, Placeholders } from './placeholders.ts';
import { guardPrompt } from './prompt.ts';
import { type Decided, decide, StageLog } from './stage-log.ts';
import { check, fewAtOnce, findingsToMask, masks, narrowed } from './verdicts.ts';

export interface Decision extends Decided {
  /** Those that count, one for each rule. */
  readonly results: readonly RuleResult[];
  /** Empty after a block. */
  readonly replacements: Replacements;
}

export interface PieceVerdict {
  readonly action: Action;
  readonly blockedBy: readonly string[];
  /** What `release` is to mask, in order and apart. For a `text` part, the offsets are in its text. */
  readonly findings: readonly Finding[];
}

export interface CallFacts extends CallNotes {
  readonly user_id?: string | null | undefined;
  readonly conversation_id?: string | null | undefined;
  readonly model_name?: string | null | undefined;
}

const judgesWholeReply = ({ type }: Rule): boolean => {
  const { readsContext, engines } = describeRuleType(type);
  return readsContext || engines.judge;
};

const toolCallsIn = (parts: readonly Part[]): ToolCall[] =>
  parts.flatMap((part) => (part.kind === 'tool-call' ? [{ name: part.name, arguments: part.text }] : []));

/**
 * Guards one call to a model, in any wire format: `checkPrompt`, then `checkReply`, then `log`.
 * A stream passes each piece through `checkPiece` and `release` on the way. Only `log` touches the store.
 */
export class Guard {
  private readonly placeholders = new Placeholders();
  private readonly known = new KnownValues();
  private readonly prompt = new StageLog();
  private reply: StageLog | undefined;
  private context = '';

  private constructor(
    private readonly checker: Checker,
    readonly task: TaskPolicy,
    /** Known from the start, so that a header can name it before anything is stored. */
    readonly inferenceId: string,
    private promptIsStored: boolean,
  ) {}

  /** For a task by its id or name. With the id of an earlier inference, `log` adds the reply to that one. */
  static async open(checker: Checker, task: string, earlierId?: string | null): Promise<Guard> {
    const policy = await policyFor(checker.store, task, checker.caller.revision);
    return new Guard(checker, policy, earlierId ?? newId(), Boolean(earlierId));
  }

  /** Whether a rule that can block has to see all of a reply before any of it may leave. */
  get needsWholeReply(): boolean {
    return this.task.response.some((rule) => !rule.observe && judgesWholeReply(rule));
  }

  /** Whether a rule can block or mask a reply. If none can, its pieces need only `release`. */
  get guardsReply(): boolean {
    return this.task.response.some((rule) => !rule.observe);
  }

  async checkPrompt(turns: readonly Turn[]): Promise<Decision> {
    const { checker, task, placeholders, known } = this;
    const { fresh, decided, replacements } = await guardPrompt({ checker, task, placeholders, known }, turns);
    // As the model sees them, since the reply is checked before its placeholders are put back.
    this.context = turns
      .filter(({ role }) => role === 'system' || role === 'tool')
      .flatMap(({ parts }) => parts.filter(isReadable))
      .map((part) => new Passage([{ ...part, text: replacements.get(part) ?? part.text }]).text)
      .join(BETWEEN_TEXTS);
    return { ...decided, results: counted(this.prompt.add(fresh, decided).results), replacements };
  }

  /**
   * Checks a whole reply, or each of several choices in turn, and goes on even if the caller has hung up.
   * The replacements mask it and, unless `restore` is false here or in the task, put the caller's values back.
   */
  async checkReply(parts: readonly Part[], options: { context?: string; restore?: boolean } = {}): Promise<Decision> {
    const { checker, task } = this;
    const context = options.context ?? this.context;
    const readable = parts.filter(isReadable);
    requireWithinLimit(readable.reduce((sum, { text }) => sum + text.length, 0));
    const calls = readable.filter(({ kind }) => kind === 'tool-call').map((call) => new Passage([call]));
    if (calls.length > LIMITS.guardedTurns)
      throw new HttpError(400, `A reply may have at most ${LIMITS.guardedTurns} tool calls.`);
    const thoughts = readable.filter(isSigned).map((thought) => new Passage([thought]));
    const said = new Passage(readable.filter((part) => part.kind !== 'tool-call' && !isSigned(part)));
    const passages = [...thoughts, said, ...calls];
    const restore = task.settings.restore && options.restore !== false;
    const rulesFor = (passage: Passage) => {
      // Arguments and thoughts make no claims, and neither does a reply that only calls tools.
      const hasClaims = passage === said && (passage.text !== '' || calls.length === 0);
      return hasClaims ? task.response : task.response.filter(({ type }) => !describeRuleType(type).readsContext);
    };
    const checked = await fewAtOnce(passages, (passage) => {
      const rules = rulesFor(passage);
      const subject = {
        text: passage.text,
        context: rules.some(({ type }) => describeRuleType(type).readsContext) ? context : undefined,
        toolCalls: this.callsAsMade(passage.parts, restore),
        wantsFindings: task.settings.log !== 'full' || rules.some(masks),
      };
      return check(checker, rules, subject, { signal: undefined, countTokens: true });
    });
    const verdicts = checked.flatMap((each) => each.verdicts);
    const decided = decide(verdicts, uncheckedIn(parts), task.settings);
    const replacements = new Map<Part, string>();
    for (const { text } of passages) this.placeholders.reserve(text);
    for (const [index, passage] of decided.action === 'block' ? [] : passages.entries()) {
      const findings = findingsToMask(checked[index]?.verdicts ?? []);
      const edits = this.placeholders.replyEdits(passage.text, findings, restore && !thoughts.includes(passage));
      for (const [part, text] of passage.rewrite(edits)) replacements.set(part, text);
    }
    this.context = context;
    this.reply ??= new StageLog();
    const { results } = this.reply.add(checked, decided, toolCallsIn(parts));
    return { ...decided, results: counted(results), replacements };
  }

  /**
   * Checks a piece of a reply by the rules that count and can judge a piece. It leaves no trace in the log.
   * With `within`, the rest of the text is only its surroundings, and what is found there does not count.
   */
  async checkPiece(part: Part, within?: Span): Promise<PieceVerdict> {
    const { checker, task } = this;
    if (!isReadable(part)) return { ...decide([], uncheckedIn([part]), task.settings), findings: [] };
    const rules = task.response.filter((rule) => !rule.observe && !judgesWholeReply(rule));
    const { text } = new Passage([part]);
    const subject = { text, toolCalls: this.callsAsMade([part], task.settings.restore), wantsFindings: true };
    const checked = await check(checker, rules, subject);
    const verdicts = checked.verdicts.map((verdict) => (within ? narrowed(verdict, within) : verdict));
    return { ...decide(verdicts, [], task.settings), findings: merged(findingsToMask(verdicts)) };
  }

  /** A checked piece as it may leave: with its findings masked, and the caller's values put back if the task wants that. */
  release(part: ReadablePart, findings: readonly Finding[] = []): string {
    const passage = new Passage([part]);
    const edits = this.placeholders.replyEdits(passage.text, findings, this.task.settings.restore && !isSigned(part));
    return passage.rewrite(edits).get(part) ?? part.text;
  }

  /** How many characters at the end of a text a stream must hold back, because they may become a placeholder. */
  unfinishedPlaceholder(text: string): number {
    return this.placeholders.unfinishedAtEnd(text);
  }

  /** Stores all that has been checked, in one write. Called again after `checkReply`, it adds the reply. */
  async log(facts: CallFacts = {}): Promise<void> {
    const { store } = this.checker;
    if (!this.promptIsStored) {
      countLogged(this.checker, this.task, await recordPrompt(store, await this.inference(facts)));
      this.promptIsStored = true;
      return;
    }
    const response = this.response(this.reply ?? new StageLog(), facts, Date.now());
    await recordResponse(store, this.task.id, await this.logFilter().completion({ response, notes: notesIn(facts) }));
    countLogged(this.checker, this.task, { inference_response: response });
  }

  /** The inference as the task's `log` lets it be stored, for a caller that stores it together with something else. */
  inference(facts: CallFacts = {}): Promise<Inference> {
    const now = Date.now();
    const { results, ...prompt } = this.prompt.record(this.inferenceId, now);
    const response = this.reply && this.response(this.reply, facts, now);
    return this.logFilter().inference({
      id: this.inferenceId,
      result: prompt.result === 'Pass' && response?.result !== 'Fail' ? 'Pass' : 'Fail',
      action: strongest([prompt.action, response?.action]),
      created_at: now,
      updated_at: now,
      task_id: this.task.id,
      user_id: facts.user_id,
      conversation_id: facts.conversation_id,
      model_name: facts.model_name,
      inference_prompt: { ...prompt, prompt_rule_results: results },
      inference_response: response,
      inference_feedback: [],
      ...notesIn(facts),
    });
  }

  /** A tools rule judges what the application would run, so it gets the real value behind each placeholder. */
  private callsAsMade(parts: readonly Part[], restore: boolean): ToolCall[] {
    const restored = (part: Part) =>
      restore && part.kind === 'tool-call' ? { ...part, text: this.release(part) } : part;
    return toolCallsIn(parts.map(restored));
  }

  private response(reply: StageLog, { model_name }: CallFacts, time: number): InferenceResponse {
    const { results, ...response } = reply.record(this.inferenceId, time);
    const context = this.context.slice(0, LIMITS.textCharacters);
    return { ...response, context, model_name, response_rule_results: results };
  }

  private logFilter(): LogFilter {
    const filter = new LogFilter(this.checker, this.task, this.placeholders, this.known);
    if (this.task.settings.log === 'full') return filter;
    for (const stage of [this.prompt, this.reply]) if (stage) filter.add(stage.all.text, stage.all.findings);
    return filter;
  }
}

function notesIn({ usage, upstream_ms, fault, metadata }: CallFacts): CallNotes {
  return { usage, upstream_ms, fault: fault?.slice(0, LIMITS.nameCharacters), metadata };
}
