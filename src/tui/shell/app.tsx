import { type QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { Box } from 'ink';
import { useSyncExternalStore } from 'react';
import type { Connection } from '../../factory/factory.ts';
import { t } from '../../text/translate.ts';
import type { KeyRouter } from '../keys/router.ts';
import { RouterContext, useKeyPipeline } from '../keys/use-keys.ts';
import { Boundary } from '../widgets/boundary.tsx';
import { Lines, paragraph } from '../widgets/lines.tsx';
import { BrokenShell } from './error-pages.tsx';
import { reportFault } from './faults.ts';
import type { Location } from './location.ts';
import type { Surroundings } from './session.ts';
import { Shell } from './shell.tsx';

const SMALLEST = { columns: 60, rows: 16 };

interface AppProps {
  readonly surroundings: Surroundings;
  readonly router: KeyRouter;
  readonly connection: Connection;
  readonly queries: QueryClient;
  readonly start: Location;
}

export function App({ router, queries, ...shell }: AppProps) {
  const { toasts, quit } = shell.surroundings;
  const onFault = (error: unknown) => reportFault(toasts, error);
  useKeyPipeline(router, onFault);
  // Read as an external store, so that the new size is drawn before the painter shows anything.
  const { painter } = shell.surroundings.terminal;
  const columns = useSyncExternalStore(painter.onResize, () => painter.columns);
  const rows = useSyncExternalStore(painter.onResize, () => painter.rows);
  const tooSmall = columns < SMALLEST.columns || rows < SMALLEST.rows;
  // One cell of margin on each side. A window that is too small hides the shell but keeps it, with all that was typed.
  const size = { width: Math.max(columns, SMALLEST.columns) - 2, height: Math.max(rows, SMALLEST.rows) };
  return (
    <RouterContext value={router}>
      <QueryClientProvider client={queries}>
        {tooSmall && (
          <Lines
            lines={paragraph(t('Make the window at least {{columns}}x{{rows}}.', SMALLEST), Math.max(2, columns - 1))}
          />
        )}
        <Box flexDirection="column" paddingLeft={1} display={tooSmall ? 'none' : 'flex'}>
          <Boundary
            key={`${shell.connection.target.name} ${shell.connection.target.project}`}
            onFault={onFault}
            fallback={(error, retry) => <BrokenShell error={error} size={size} retry={retry} quit={quit} />}
          >
            <Shell {...shell} size={size} />
          </Boundary>
        </Box>
      </QueryClientProvider>
    </RouterContext>
  );
}
