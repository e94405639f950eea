import type { Client } from '../../client/client.ts';
import type { RuleChange } from '../../workflows/tasks/undo.ts';

/** The changes that this console has made to the rules of one service, for undoing from the last to the first. */
class ChangeHistory {
  private readonly changes: RuleChange[] = [];
  private readonly watchers = new Set<() => void>();

  readonly subscribe = (watcher: () => void): (() => void) => {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  };

  readonly last = (): RuleChange | undefined => this.changes.at(-1);

  add(change: RuleChange): void {
    this.changes.push(change);
    this.tell();
  }

  remove(change: RuleChange): void {
    if (this.changes.includes(change)) this.changes.splice(this.changes.indexOf(change), 1);
    this.tell();
  }

  private tell(): void {
    for (const watcher of this.watchers) watcher();
  }
}

const histories = new WeakMap<Client, ChangeHistory>();

export function changeHistoryOf(client: Client): ChangeHistory {
  const history = histories.get(client) ?? new ChangeHistory();
  histories.set(client, history);
  return history;
}
