import type { RuleResult } from '../../api/inferences/rule-result.ts';
import { LIMITS } from '../../api/limits.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import { type Models, type Outcome, type Subject, unavailable } from '../../checks/check.ts';
import { type LanguageModel, ModelError } from '../../llm/language-model.ts';
import { Cancellation } from '../../net/cancellation.ts';
import { describeRuleType, type RuleConfig, type RuleType } from '../../rule-types/registry.ts';
import { busy } from '../http-error.ts';
import {
  type CheckedText,
  type CheckOrder,
  checkText,
  failedCheck,
  runCheck,
  type TimedOutcome,
} from './check-text.ts';
import { BUILT_IN, type Engines, modelName } from './engines.ts';
import { metered } from './judges.ts';
import type { Pool } from './pool.ts';

type RunnableRule = Pick<Rule, 'id' | 'name' | 'type' | 'scope' | 'config'>;

export interface RunOptions {
  /** Cancels what is queued, and the calls to a judge. */
  readonly signal?: AbortSignal | undefined;
  /** Callers take turns where work has to wait. */
  readonly caller?: string | undefined;
  /** For all of the rules together, counted from this call. */
  readonly timeoutMs?: number | undefined;
  readonly countTokens?: boolean;
}

export interface RulesRun {
  /** In the order of the rules. */
  readonly results: RuleResult[];
  /** For each rule, if the subject wants them. */
  readonly findings: readonly Outcome['findings'][];
  /** Of the text, or 0 if they were not asked for. */
  readonly tokens: number;
}

const WARM_UP: Subject = { text: 'Ask Maria Lopez in Paris.', context: 'Maria Lopez is in Paris.' };

interface Engine extends Models {
  readonly name: string;
  /** What to set up, where there is no engine at all. */
  readonly setup?: string;
}

/** The best engine that is set up for a rule. Whether it works is not asked: a broken one must not give way to a weaker. */
export function engineFor(engines: Engines, type: RuleType, config: RuleConfig): Engine {
  const usable = describeRuleType(type).engines;
  const purpose = usable.needsModel?.(config) === false ? null : usable.model;
  if (!purpose && !usable.judge) return { name: BUILT_IN };
  const { settings } = engines;
  const judge = usable.judge ? engines.judge(settings) : undefined;
  if (judge) return { name: `judge:${judge.name}`, judge };
  const model = purpose ? engines.model(purpose, settings) : undefined;
  if (!model && usable.setup) return { name: 'none', setup: usable.setup };
  return { name: model ? modelName(model) : BUILT_IN, model };
}

/** A rule with the engine that it is to run on. Running it fills in the rest. */
interface PlannedRule {
  readonly rule: RunnableRule;
  readonly check: CheckOrder;
  readonly engine?: string;
  readonly judge?: LanguageModel | undefined;
  outcome?: TimedOutcome | undefined;
  usage?: RuleResult['usage'];
}

const settingsByConfig = new WeakMap<RuleConfig, string>();

function settingsOf(config: RuleConfig): string {
  let settings = settingsByConfig.get(config);
  if (settings === undefined) {
    settings = JSON.stringify(config);
    settingsByConfig.set(config, settings);
  }
  return settings;
}

function plan(engines: Engines, rule: RunnableRule): PlannedRule {
  const type = rule.type as RuleType;
  const config = rule.config ?? {};
  const settings = settingsOf(config);
  try {
    const { name, model, judge, setup } = engineFor(engines, type, config);
    const outcome = setup ? { ...unavailable(setup), milliseconds: 0 } : undefined;
    return { rule, check: { type, settings, model }, engine: name, judge, outcome };
  } catch (error) {
    return { rule, check: { type, settings }, outcome: { ...failedCheck(error), milliseconds: 0 } };
  }
}

function resultOf({ rule, check, engine, outcome, usage }: PlannedRule): RuleResult {
  return {
    id: rule.id,
    name: rule.name,
    rule_type: check.type,
    scope: rule.scope,
    result: outcome?.result ?? 'Unavailable',
    latency_ms: Math.round(outcome?.milliseconds ?? 0),
    details: outcome?.details,
    engine,
    ...(usage && usage.prompt_tokens > 0 && { usage }),
  };
}

/** The checking of one text. */
class TextRun {
  tokens: number | undefined;
  private readonly characters: number;
  private readonly timeoutMs: number;

  constructor(
    private readonly engines: Engines,
    private readonly subject: Subject,
    private readonly options: RunOptions,
  ) {
    this.characters = subject.text.length + (subject.context?.length ?? 0);
    this.timeoutMs = options.timeoutMs ?? LIMITS.checkMilliseconds;
  }

  async builtIn(rules: readonly PlannedRule[], signal: AbortSignal | undefined): Promise<void> {
    const { placement } = this.engines;
    const { countTokens = false } = this.options;
    if (rules.length === 0 && !countTokens) return;
    const checks = rules.map(({ check }) => check);
    const pool = placement.poolFor(checks, this.characters);
    const { outcomes, tokens } = await (pool
      ? this.handOver(pool, checks, countTokens, signal)
      : checkText(checks, this.subject, countTokens));
    for (const [index, rule] of rules.entries()) {
      rule.outcome = outcomes[index];
      placement.noteTime(rule.check, this.characters, rule.outcome?.milliseconds ?? 0);
    }
    this.tokens = tokens;
    if (!pool || !countTokens || tokens !== undefined) return;
    // A check took its helper down, and the count with it.
    this.tokens = (await this.handOver(pool, [], true, signal, LIMITS.checkMilliseconds)).tokens;
    if (this.tokens === undefined) throw busy();
  }

  async onModel(pool: Pool, rules: readonly PlannedRule[], signal: AbortSignal | undefined): Promise<void> {
    const checks = rules.map(({ check }) => check);
    const { outcomes } = await this.handOver(pool, checks, false, signal);
    for (const [index, rule] of rules.entries()) rule.outcome = outcomes[index];
  }

  /** A judge's rules wait on the network, so they stay on this thread. They take one place between them. */
  async byJudge(rules: readonly PlannedRule[], signal: AbortSignal | undefined): Promise<void> {
    const { characters, timeoutMs } = this;
    const ask = async (rule: PlannedRule, stop: AbortSignal) => {
      const usage = { prompt_tokens: 0, completion_tokens: 0 };
      rule.outcome = await runCheck(rule.check, this.subject, rule.judge && metered(rule.judge, usage, stop));
      rule.usage = usage;
    };
    await this.engines.judgeCalls.run({ characters, timeoutMs, signal }, (stop) =>
      Promise.all(rules.map((rule) => ask(rule, stop))),
    );
  }

  private async handOver(
    pool: Pool,
    checks: readonly CheckOrder[],
    countTokens: boolean,
    signal: AbortSignal | undefined,
    timeoutMs = this.timeoutMs,
  ): Promise<CheckedText> {
    const started = performance.now();
    // Each caller has a line for each order of size, so its short texts do not wait behind its long ones either.
    const line = `${String(this.characters).length} ${this.options.caller}`;
    try {
      return await pool.run('check', [checks, this.subject, countTokens], {
        timeoutMs,
        signal,
        line,
        warmUp: () => ({ job: 'check', args: [checks, WARM_UP, countTokens] }),
      });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      const outcome = { ...failedCheck(error), milliseconds: performance.now() - started };
      return { outcomes: checks.map(() => outcome), tokens: undefined };
    }
  }
}

/**
 * Runs rules on a text: the built-in ones and the token count in one place, each model's in its helper, and a judge's here.
 * A check that goes wrong gives Unavailable. This throws only a 503 for overload, or the reason of the signal.
 */
export async function runRules(
  engines: Engines,
  rules: readonly RunnableRule[],
  subject: Subject,
  options: RunOptions = {},
): Promise<RulesRun> {
  const planned = rules.map((rule) => plan(engines, rule));
  const builtIn: PlannedRule[] = [];
  const judged: PlannedRule[] = [];
  const byModel = new Map<Pool, PlannedRule[]>();
  for (const rule of planned.filter(({ outcome }) => !outcome)) {
    const pool = rule.check.model && engines.helperFor(rule.check.model);
    if (pool) byModel.set(pool, [...(byModel.get(pool) ?? []), rule]);
    else if (rule.judge) judged.push(rule);
    else builtIn.push(rule);
  }

  const run = new TextRun(engines, subject, options);
  // When one part is turned away, the others are of no use.
  const parts = judged.length + byModel.size > 0 ? new Cancellation([options.signal]) : undefined;
  const signal = parts?.signal ?? options.signal;
  try {
    await Promise.all([
      run.builtIn(builtIn, signal),
      ...[...byModel].map(([pool, onModel]) => run.onModel(pool, onModel, signal)),
      judged.length > 0 && run.byJudge(judged, signal),
    ]);
  } catch (error) {
    parts?.abort();
    throw error;
  } finally {
    parts?.release();
  }
  const findings = planned.map(({ outcome }) => outcome?.findings);
  return { results: planned.map(resultOf), findings, tokens: run.tokens ?? 0 };
}

export async function runRule(
  engines: Engines,
  rule: RunnableRule,
  subject: Subject,
  options?: RunOptions,
): Promise<RuleResult> {
  const { results } = await runRules(engines, [rule], subject, options);
  return results[0] as RuleResult;
}
