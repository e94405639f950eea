import { render } from 'ink';
import { languageIn } from '../config/settings.ts';
import { adoptTheme } from '../drawing/theme.ts';
import type { Connection, ConsoleRequest, Factory } from '../factory/factory.ts';
import { setLanguage, t } from '../text/translate.ts';
import { KeyRouter } from './keys/router.ts';
import { App } from './shell/app.tsx';
import { AREAS } from './shell/areas.ts';
import { catchStrayFaults } from './shell/faults.ts';
import { parseLocation } from './shell/location.ts';
import { Outbox } from './shell/outbox.ts';
import { createQueries } from './shell/queries.ts';
import { loadArea } from './shell/screen.tsx';
import type { Surroundings } from './shell/session.ts';
import { Toasts } from './shell/toasts.ts';
import { Terminal } from './terminal/terminal.ts';

async function sendTheRest(outbox: Outbox, { stderr }: Factory): Promise<void> {
  if (outbox.isEmpty) return;
  stderr.write(`${t('Sending your last answers. Ctrl+C stops.')}\n`);
  const failures = await outbox.failures();
  if (failures.length === 0) return;
  stderr.write(`${t('Answers that were not saved: {{total}}', { total: failures.length })}\n`);
  throw failures[0];
}

/** Runs the console until the user leaves. The first connection is the caller's to close; later ones are closed here. */
export async function startConsole(factory: Factory, first: Connection, request: ConsoleRequest): Promise<void> {
  const { env, signal } = factory;
  adoptTheme(env, factory.stdout);
  await setLanguage(request.language || languageIn(env));
  const router = new KeyRouter();
  const terminal = new Terminal(factory.stdin, factory.stdout, router.isTyping);
  const toasts = new Toasts();
  const opened: Connection[] = [];
  let queries = createQueries(toasts);

  const app = (connection: Connection, location: string) => (
    <App
      surroundings={surroundings}
      router={router}
      connection={connection}
      queries={queries}
      start={parseLocation(location)}
    />
  );
  const surroundings: Surroundings = {
    factory,
    terminal,
    toasts,
    actions: new Set(),
    outbox: new Outbox(),
    quit: () => ink.unmount(),
    async switchTo(target, prepare) {
      const connection = await factory.connect(target, { readOnly: request.readOnly, threaded: true });

      opened.push(connection);
      await prepare?.(connection);
      const stale = queries;
      queries = createQueries(toasts);
      ink.rerender(app(connection, '/'));
      stale.clear();
      await Promise.all(opened.splice(0, opened.indexOf(connection)).map((each) => each.close()));
    },
  };

  const stopCatching = catchStrayFaults(toasts);
  terminal.enter();
  const ink = render(app(first, request.location), {
    stdin: terminal.keys as unknown as NodeJS.ReadStream,
    stdout: terminal.painter as unknown as NodeJS.WriteStream,
    onRender: terminal.painter.expectFrame,
    // In this mode Ink hands over each whole frame at once, unthrottled, which is what the painter wants.
    debug: true,
    interactive: true,
    exitOnCtrlC: false,
    patchConsole: false,
  });
  signal.addEventListener('abort', surroundings.quit);
  factory.stdin.once('end', surroundings.quit);
  // A failure here shows when the area is opened.
  for (const area of AREAS) if (area.preloaded) loadArea(area).catch(() => undefined);
  try {
    if (!signal.aborted) await ink.waitUntilExit();
    signal.throwIfAborted();
  } finally {
    ink.unmount();
    terminal.leave();
    for (const action of surroundings.actions) action.abort();
    queries.clear();
    await sendTheRest(surroundings.outbox, factory)
      .finally(() => Promise.all(opened.map((connection) => connection.close())))
      .finally(stopCatching);
  }
}
