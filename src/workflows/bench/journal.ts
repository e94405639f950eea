import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Folders } from '../../config/paths.ts';
import { makePrivateFolder } from '../../config/private-file.ts';

const digestOf = (parts: unknown) => createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);

/** What a run has paid for so far. Each answer is on disk before it is used, so the same command picks up after any interruption. */
export class Journal {
  private readonly path: string;
  private readonly known = new Map<string, unknown>();

  constructor(folders: Folders, run: readonly string[]) {
    this.path = join(folders.data, 'bench', `${digestOf(run)}.jsonl`);
    for (const line of existsSync(this.path) ? readFileSync(this.path, 'utf8').split('\n') : []) {
      try {
        this.known.set(...(JSON.parse(line) as [string, unknown]));
      } catch {
        // A line is cut off where a process was killed.
      }
    }
  }

  get size(): number {
    return this.known.size;
  }

  /** The answer that was kept for a question, or else a new one, which is kept unless `worthKeeping` says no. */
  async once<T>(
    question: unknown,
    ask: () => Promise<T>,
    worthKeeping: (answer: T) => boolean = () => true,
  ): Promise<T> {
    const key = digestOf(question);
    if (this.known.has(key)) return this.known.get(key) as T;
    const answer = await ask();
    if (worthKeeping(answer)) {
      makePrivateFolder(dirname(this.path));
      appendFileSync(this.path, `\n${JSON.stringify([key, answer])}`, { mode: 0o600 });
      this.known.set(key, answer);
    }
    return answer;
  }

  discard(): void {
    rmSync(this.path, { force: true });
  }
}
