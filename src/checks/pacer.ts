import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 5;

/** Lets a long check share the thread, and counts only the time that the check itself has had. */
export class Pacer {
  private sliceStart = performance.now();
  private earlierSlices = 0;

  get spent(): number {
    return this.earlierSlices + performance.now() - this.sliceStart;
  }

  get due(): boolean {
    return performance.now() - this.sliceStart >= SLICE_MS;
  }

  async pause(): Promise<void> {
    this.earlierSlices = this.spent;
    await nextTurn();
    this.sliceStart = performance.now();
  }
}
