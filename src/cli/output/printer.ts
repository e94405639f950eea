import { InputError } from '../../errors/input-error.ts';
import type { Output } from '../../factory/factory.ts';
import { jsonText } from '../../formats/json-text.ts';
import { cleanBlock, cleanField } from '../../text/clean.ts';
import { OutputClosed } from '../exit.ts';
import type { Format, LimitFlags, OutputFlags } from '../options.ts';
import { type Column, dataText, type Fact } from './columns.ts';

const FLUSH_CHARACTERS = 32_768;

interface Listing<T> {
  readonly columns: readonly Column<T>[];
  readonly limit?: LimitFlags;
  /** What to say on standard error when a table would have no rows. */
  readonly empty?: string;
}

type Items<T> = AsyncIterable<T> | Iterable<T>;

/** How a stream of items becomes text. */
interface Encoder<T> {
  readonly start?: string;
  item(item: T, index: number): string;
  end?(count: number): string;
}

/** Every command's data goes through here, which is what gives them all the same formats. */
export class Printer {
  private usual: Format = 'table';
  private jq: ((value: unknown) => string) | undefined;

  constructor(
    private readonly stdout: Output,
    private readonly flags: OutputFlags,
    private readonly hooks: { note(text: string): void; beforeWrite(): void },
  ) {
    // A failed write is raised through its callback, below.
    stdout.on('error', () => undefined);
  }

  get format(): Format {
    const { format, json, jq } = this.flags;
    return format ?? (json || (jq !== undefined && this.usual !== 'jsonl') ? 'json' : this.usual);
  }

  async prepare(usual = this.usual): Promise<void> {
    this.usual = usual;
    const { json, jq } = this.flags;
    if ((json && this.format !== 'json') || (jq !== undefined && !this.format.startsWith('json'))) {
      throw new InputError(`${json ? '--json' : '--jq'} cannot be used with --format ${this.format}.`);
    }
    if (jq !== undefined) this.jq = await (await import('./jq.ts')).compileJq(jq);
  }

  /** Resolves once the text has been taken, so a slow reader holds us back instead of filling memory. */
  write(text: string): Promise<void> {
    if (text === '') return Promise.resolve();
    this.hooks.beforeWrite();
    return new Promise((resolve, reject) =>
      this.stdout.write(text, (error) => {
        if (!error) resolve();
        else
          reject(
            ['EPIPE', 'ECONNRESET'].includes((error as NodeJS.ErrnoException).code ?? '') ? new OutputClosed() : error,
          );
      }),
    );
  }

  /** Foreign text as it is for a pipe, and defused for a terminal. */
  forReader(text: string): string {
    return this.stdout.isTTY ? cleanBlock(text) : text;
  }

  async list<T>(items: Items<T>, { columns, limit, empty }: Listing<T>): Promise<void> {
    const encoder = await this.encoder(columns);
    const most = !limit || limit.all ? Number.POSITIVE_INFINITY : limit.limit;
    let pending = encoder.start ?? '';
    let count = 0;
    let more = false;
    try {
      for await (const item of items) {
        more = count === most;
        if (more) break;
        pending += encoder.item(item, count++);
        if (pending.length < FLUSH_CHARACTERS) continue;
        const ready = pending;
        pending = '';
        await this.write(ready);
      }
    } catch (error) {
      // What was done before a failure is still reported.
      if (count > 0 && !(error instanceof OutputClosed)) await this.write(pending + (encoder.end?.(count) ?? ''));
      throw error;
    }
    await this.write(pending + (encoder.end?.(count) ?? ''));
    if (more) this.hooks.note(`Showing the first ${most}; there are more. Use --limit or --all.`);
    if (count === 0 && empty && this.format === 'table') this.hooks.note(empty);
  }

  /** For items without end: gives a function that prints one at once. JSON is then a line for each. */
  async live<T>(columns: readonly Column<T>[]): Promise<(item: T) => Promise<void>> {
    const encoder = await this.encoder(columns, this.format === 'json' ? 'jsonl' : this.format);
    await this.write(encoder.start ?? '');
    return (item) => this.write(encoder.item(item, 0));
  }

  /** One object: as JSON, as a row, or where there are facts as labelled lines. */
  async one<T>(item: T, columns: readonly Column<T>[], facts?: readonly Fact[]): Promise<void> {
    if (this.format === 'json') return this.json(item);
    if (!facts || this.format !== 'table') return this.list([item], { columns });
    const lines = this.stdout.isTTY
      ? (await import('./table.ts')).factLines(facts, this.width)
      : facts.map(({ label, verdict, value, kind }) =>
          [label, ...(verdict ? [verdict] : []), dataText(value, kind)].map(cleanField).join('\t'),
        );
    return this.write(`${lines.join('\n')}\n`);
  }

  json(value: unknown): Promise<void> {
    return this.write(this.encodeJson(value, true));
  }

  private get width(): number {
    return this.stdout.columns || 80;
  }

  /** Only line feeds reach a terminal as they are, since they part one result from the next. */
  private spelledOut(text: string): string {
    return this.stdout.isTTY ? text.split('\n').map(cleanField).join('\n') : text;
  }

  private encodeJson(value: unknown, indented: boolean): string {
    return this.jq ? this.spelledOut(this.jq(value)) : `${jsonText(value, indented)}\n`;
  }

  private async encoder<T>(columns: readonly Column<T>[], format = this.format): Promise<Encoder<T>> {
    const cells = (item: T) => columns.map((column) => dataText(column.value(item), column.kind));
    const gathering = (render: (items: T[]) => string): Encoder<T> => {
      const items: T[] = [];
      const keep = (item: T) => {
        items.push(item);
        return '';
      };
      return { item: keep, end: () => render(items) };
    };
    switch (format) {
      case 'jsonl':
        return { item: (item) => this.encodeJson(item, false) };
      case 'json':
        if (this.jq) return gathering((items) => this.encodeJson(items, true));
        return {
          item: (item, index) => `${index === 0 ? '[' : ','}\n  ${jsonText(item, true).replaceAll('\n', '\n  ')}`,
          end: (count) => (count === 0 ? '[]\n' : '\n]\n'),
        };
      case 'csv': {
        const { csvLine } = await import('../../formats/csv-line.ts');
        const line = (fields: string[]) => csvLine(this.stdout.isTTY ? fields.map(cleanField) : fields);
        return { start: line(columns.map(({ name }) => name)), item: (item) => line(cells(item)) };
      }
      default: {
        if (!this.stdout.isTTY) return { item: (item) => `${cells(item).map(cleanField).join('\t')}\n` };
        const { tableLines } = await import('./table.ts');
        return gathering((items) =>
          items.length === 0 ? '' : `${tableLines(items, columns, this.width).join('\n')}\n`,
        );
      }
    }
  }
}
