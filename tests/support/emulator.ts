import xterm from '@xterm/headless';

const PATIENCE_MS = 20_000;

/** A terminal emulator that tests read as a user would. Waiting is driven by its output, never by sleeping. */
export class Emulator {
  readonly terminal: xterm.Terminal;
  /** Everything that was written to it. */
  raw = '';
  title = '';
  clipboard = '';

  constructor(columns: number, rows: number) {
    this.terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    this.terminal.onTitleChange((title) => {
      this.title = title;
    });
    this.terminal.parser.registerOscHandler(52, (data) => {
      this.clipboard = Buffer.from(data.slice(2), 'base64').toString();
      return true;
    });
  }

  write(data: string) {
    this.raw += data;
    this.terminal.write(data);
  }

  get lines() {
    const { active } = this.terminal.buffer;
    return Array.from({ length: this.terminal.rows }, (_, row) =>
      active.getLine(active.viewportY + row).translateToString(true),
    );
  }

  get text() {
    return this.lines.join('\n');
  }

  /** The inverted text of each line that has some: the selection, the focus and what made a rule fail. */
  get inverted() {
    const cellsOf = (row) =>
      Array.from({ length: this.terminal.cols }, (_, column) =>
        this.terminal.buffer.active.getLine(row).getCell(column),
      );
    return this.lines
      .map((_, row) =>
        cellsOf(row)
          .map((cell) => (cell.isInverse() ? cell.getChars() : ''))
          .join('')
          .trim(),
      )
      .filter(Boolean);
  }

  until(holds: () => unknown, what = String(holds)) {
    return new Promise<void>((resolve, reject) => {
      const finish = (error?) => {
        watcher.dispose();
        clearTimeout(timer);
        error ? reject(error) : resolve();
      };
      const watcher = this.terminal.onWriteParsed(() => holds() && finish());
      const timer = setTimeout(
        () => finish(new Error(`Waited in vain for ${what}. The screen:\n${this.text}`)),
        PATIENCE_MS,
      );
      if (holds()) finish();
    });
  }

  private has = (wanted: string | RegExp) =>
    typeof wanted === 'string' ? this.text.includes(wanted) : wanted.test(this.text);

  /** Resolves once all of these are on the screen together, and fails with the screen if they never are. */
  shows(...wanted: (string | RegExp)[]) {
    return this.until(() => wanted.every(this.has), wanted.join(' and '));
  }

  hides(unwanted: string | RegExp) {
    return this.until(() => !this.has(unwanted), `${unwanted} to go`);
  }
}

export const KEY = {
  enter: '\r',
  esc: '\x1b[27u',
  tab: '\t',
  backTab: '\x1b[Z',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  pageUp: '\x1b[5~',
  pageDown: '\x1b[6~',
  ctrl: (letter: string) => String.fromCharCode(letter.charCodeAt(0) - 96),
};
