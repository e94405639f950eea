/** Changes that the screen already shows as made. They are sent one after another, and leaving waits for them. */
export class Outbox {
  private last: Promise<unknown> = Promise.resolve();
  private readonly unsent = new Set<Promise<unknown>>();

  get isEmpty(): boolean {
    return this.unsent.size === 0;
  }

  add(send: () => Promise<unknown>): Promise<unknown> {
    const sent = this.last.then(send);
    const forget = () => this.unsent.delete(sent);
    this.unsent.add(sent);
    this.last = sent.then(forget, forget);
    return sent;
  }

  /** Waits until all has been tried, and gives the error of each change that failed. */
  async failures(): Promise<unknown[]> {
    const outcomes = await Promise.allSettled(this.unsent);
    return outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
  }
}
