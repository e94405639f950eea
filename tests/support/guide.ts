import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked, type Token, type Tokens } from 'marked';
import { expect } from 'vitest';
import { KEY } from './emulator.ts';
import { freePort } from './free-port.ts';
import { PROGRAM, programEnv, ROOT } from './program.ts';
import { inTerminal } from './pty.ts';
import { later, scratchFolder } from './scratch.ts';

// Follows a page as its reader would, in bash on a real terminal. What a page holds means this:
//
//   an `sh` block        is run. Each command must succeed, unless its comment says "exits with N".
//   a `text` block       is what the block before it printed or shows. Its lines must come in this order, and "…" is any text.
//   a `diff` block       changes the file that was saved last.
//   any other block      is saved as the file that the comment on its first line names.
//   a table with "Press" has keys for the open console, and in its last column the text that they bring up.

type Terminal = ReturnType<typeof inTerminal>;

const PROMPT = /^ready\$ *$/m;
const NAMED_KEYS = {
  Enter: KEY.enter,
  Esc: KEY.esc,
  Tab: KEY.tab,
  Space: ' ',
  'Ctrl+S': KEY.ctrl('s'),
  'Ctrl+U': KEY.ctrl('u'),
};

/** A folder for PATH that holds this checkout's `handrail`. */
export function checkoutBin() {
  const folder = scratchFolder();
  symlinkSync(PROGRAM, join(folder, 'handrail'));
  return folder;
}

/** The blocks and the tables of keys, by their heading. */
function sectionsOf(page: string) {
  const sections = new Map<string, Token[]>();
  let heading = '';
  void marked.walkTokens(marked.lexer(readFileSync(ROOT + page, 'utf8')), (token) => {
    if (token.type === 'heading') heading = token.text.replace(/^\d+\. /, '');
    if (token.type === 'code' || (token.type === 'table' && token.header[0].text === 'Press'))
      sections.set(heading, [...(sections.get(heading) ?? []), token]);
  });
  return sections;
}

function patternOf(printed: string) {
  const literal = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/ +/g, ' +');
  const lines = printed.split('\n').map((line) => line.trim().split('…').map(literal).join('.*'));
  return new RegExp(lines.join('[^]*'));
}

async function pressKeys(terminal: Terminal, { rows }: Tokens.Table) {
  for (const row of rows) {
    const keys = [...row[0].text.matchAll(/`([^`]+)`|Enter|Esc|Tab|Space|Ctrl\+[SU]/g)];
    const wanted = [...row.at(-1).text.matchAll(/`([^`]+)`/g)].map(([, text]) => patternOf(text));
    expect(
      wanted.filter((each) => !each.test(terminal.text)),
      `${row[0].text} must bring up something new on:\n${terminal.text}`,
    ).not.toEqual([]);
    terminal.press(...keys.map(([name, typed]) => typed ?? NAMED_KEYS[name]));
    await terminal.shows(...wanted);
  }
}

/**
 * `bin` is the folder of the `handrail` to use. `replace` swaps text of the page, such as a provider's address for a
 * mock's. The service's addresses are swapped for a free port, and a block that names any other host is not run.
 */
export async function openGuide(
  page: string,
  { bin = checkoutBin(), path = [], env = {}, replace = {}, columns = 200, rows = 200 } = {},
) {
  const sections = sectionsOf(page);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const swaps = Object.entries<string>({
    'http://127.0.0.1:7411': url,
    'https://guardrails.example.com': url,
    'handrail serve': `handrail serve --port ${port} --allow 127.0.0.1`,
    ...replace,
  });

  function onLoopback(text: string) {
    const swapped = swaps.reduce((soFar, [from, to]) => soFar.replaceAll(from, to), text);
    expect(swapped).not.toMatch(/https?:\/\/(?!127\.0\.0\.1:)/);
    return swapped;
  }

  /** A home and a working folder of its own, with a terminal open in it. */
  function newMachine() {
    const [home, cwd, scripts] = [scratchFolder(), scratchFolder(), scratchFolder()];
    const PATH = [bin, ...path, process.env.PATH].join(':');

    function openTerminal() {
      const variables = programEnv(home, { PATH, PS1: 'ready$ ', ...env });
      const terminal = inTerminal('bash', ['--norc', '--noprofile'], variables, { cwd, columns, rows });
      later(async () => {
        // Bash passes no hang-up on to a program that a sourced script has started.
        terminal.press(KEY.ctrl('c'));
        await terminal.shows(PROMPT).finally(() => terminal.child.kill('SIGKILL'));
        await terminal.exited;
      });
      return terminal;
    }

    const terminal = openTerminal();
    let count = 0;

    /** Types a script, and gives the function that waits for its end and tells what it printed. */
    async function start(script: string, at = terminal) {
      const number = ++count;
      const file = join(scripts, `${number}.sh`);
      const steps = [
        // Clears the screen, and then names the script in the title.
        `printf '\\033c\\033]0;${file}\\007'`,
        'set -o pipefail; failed=',
        `trap 'failed="$failed $?"' ERR`,
        script,
        'trap - ERR',
        `printf '\\n[block ${number} failed with:%s]\\n' "$failed"`,
      ];
      writeFileSync(file, steps.join('\n'));
      await at.shows(PROMPT);
      at.press(`source ${file}\r`);
      await at.until(() => at.title === file);
      return async () => {
        const ending = new RegExp(`\\[block ${number} failed with:(.*)\\]`);
        await at.shows(ending, PROMPT);
        const expected = [...script.matchAll(/#.*exits with (\d+)/g)].map(([, code]) => ` ${code}`).join('');
        expect(ending.exec(at.text)[1], `${script}\n\n${at.text.trim()}`).toBe(expected);
        return at.text.split(ending)[0].trim();
      };
    }

    /** Runs a test's own command, to see what the page's commands did. */
    const run = async (script: string) => (await start(script))();
    return { home, cwd, terminal, openTerminal, start, run };
  }

  const machine = newMachine();
  let savedLast: string;
  let closeConsole: () => Promise<string>;

  /** Does all that stands under a heading, and gives what it printed. `answer` deals with a command that asks. */
  async function follow(heading: string, { on = machine, answer = async (_: Terminal) => {} } = {}) {
    const tokens = sections.get(heading);
    if (!tokens) throw new Error(`${page} has nothing left to do under "${heading}".`);
    sections.delete(heading);
    const printed: string[] = [];
    for (const token of tokens) {
      if (token.type === 'table') {
        await pressKeys(on.terminal, token as Tokens.Table);
        continue;
      }
      const { lang, text } = token as Tokens.Code;
      if (lang === 'text' && closeConsole) {
        await on.terminal.shows(patternOf(text));
      } else if (lang === 'text') {
        expect(printed.at(-1)).toMatch(patternOf(onLoopback(text)));
      } else if (lang === 'diff') {
        const side = (other: string) => text.replace(new RegExp(`^\\${other}.*\n?`, 'gm'), '').replace(/^./gm, '');
        const before = readFileSync(savedLast, 'utf8');
        expect(before).toContain(side('+'));
        writeFileSync(savedLast, before.replace(side('+').trimEnd(), side('-').trimEnd()));
      } else if (lang !== 'sh') {
        savedLast = join(on.cwd, /^(?:#|\/\/) (\S+)\n/.exec(text)[1]);
        writeFileSync(savedLast, `${onLoopback(text)}\n`);
      } else if (/^handrail serve/m.test(text)) {
        const second = on.openTerminal();
        await on.start(onLoopback(text), second);
        await second.shows(/Serving .* at http/);
        printed.push(second.text);
      } else if (/^handrail open/m.test(text)) {
        closeConsole = await on.start(onLoopback(text));
      } else {
        const ended = await on.start(onLoopback(text));
        await answer(on.terminal);
        printed.push(await ended());
      }
    }
    return printed.join('\n');
  }

  return {
    ...machine,
    url,
    newMachine,
    follow,
    /** The headings under which something has not been run. */
    unread: () => [...sections.keys()],
    quitConsole() {
      machine.terminal.press('q');
      return closeConsole();
    },
  };
}
