import { Counter, Registry } from 'prom-client';
import type { RuleResult } from '../../api/inferences/rule-result.ts';
import type { Stage } from '../../api/tasks/stages.ts';

/** Users name tasks and rules, so without a bound they could fill the memory of this process and of Prometheus. */
export const MOST_NAMES = 500;
const OTHERS = '(other)';
const LONGEST_LABEL = 100;

interface LoggedVerdict {
  readonly task: string;
  readonly stage: Stage;
  readonly result: string;
  readonly results: readonly RuleResult[];
}

/** The verdicts of one project that this process has logged. */
class ProjectCounts {
  readonly registry = new Registry();

  readonly verdicts = new Counter({
    name: 'handrail_verdicts_total',
    help: 'Prompts and responses checked and logged',
    labelNames: ['task', 'stage', 'result'],
    registers: [this.registry],
  });

  readonly results = new Counter({
    name: 'handrail_rule_results_total',
    help: 'Results of rules, also of those that only observe',
    labelNames: ['task', 'rule', 'result'],
    registers: [this.registry],
  });
}

/** Projects are counted apart, since a caller may see only the names in their own. */
export class VerdictCounts {
  private readonly projects = new Map<number, ProjectCounts>();
  private readonly names = new Set<string>();

  private hasRoomFor(name: string): boolean {
    if (this.names.size < MOST_NAMES) this.names.add(name);
    return this.names.has(name);
  }

  count(project: number, { stage, result, results, ...logged }: LoggedVerdict): void {
    const counts = this.projects.get(project) ?? new ProjectCounts();
    this.projects.set(project, counts);
    const name = logged.task.slice(0, LONGEST_LABEL);
    const task = this.hasRoomFor(`${project}\n${name}`) ? name : OTHERS;
    counts.verdicts.inc({ task, stage, result });
    for (const each of results) {
      const rule = each.name.slice(0, LONGEST_LABEL);
      const isNamed = this.hasRoomFor(`${project}\n${name}\n${rule}`);
      counts.results.inc({ task, rule: isNamed ? rule : OTHERS, result: each.result });
    }
  }

  async text(project: number): Promise<string> {
    return this.projects.get(project)?.registry.metrics() ?? '';
  }
}
