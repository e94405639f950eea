import { createContext, useContext } from 'react';
import type { Permission } from '../../api/permissions.ts';
import type { Target } from '../../config/target.ts';
import type { Connection, Factory } from '../../factory/factory.ts';
import type { Identity } from '../../workflows/account/identity.ts';
import type { Terminal } from '../terminal/terminal.ts';
import type { Outbox } from './outbox.ts';
import type { Toasts } from './toasts.ts';

/** What lasts for as long as the console is open. */
export interface Surroundings {
  readonly factory: Factory;
  readonly terminal: Terminal;
  readonly toasts: Toasts;
  /** Changes in flight, which Ctrl+C cancels. */
  readonly actions: Set<AbortController>;
  readonly outbox: Outbox;
  /** Moves to another profile, once `prepare` has had the new connection. */
  switchTo(target: Target, prepare?: (connection: Connection) => Promise<unknown>): Promise<void>;
  quit(): void;
}

/** The console while it is connected to one service. */
export interface Session extends Surroundings, Omit<Connection, 'close'> {
  readonly identity: Identity | undefined;
  /** Whether to offer an action. The server has the last word. */
  may(permission: Permission): boolean;
  chooseLanguage(tag: string): void;
  copy(text: string, what: string): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('A screen was drawn outside the shell.');
  return session;
}
