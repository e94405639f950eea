import type { Readable, Writable } from 'node:stream';
import type { Client } from '../client/client.ts';
import type { Environment, Folders } from '../config/paths.ts';
import type { Target } from '../config/target.ts';
import type { Screen } from '../drawing/theme.ts';
import type { Account } from '../profiles/account.ts';

export interface Input extends Readable {
  readonly isTTY?: boolean;
  setRawMode?(raw: boolean): unknown;
}

export interface Output extends Writable, Screen {
  readonly columns?: number;
  readonly rows?: number;
}

export interface Connection {
  readonly target: Target;
  readonly client: Client;
  /** Absent for an embedded service, which has no sign-in. */
  readonly account?: Account | undefined;
  close(): Promise<void>;
}

export interface ConnectOptions {
  readonly readOnly?: boolean;
  /** Runs an embedded service in a worker thread. */
  readonly threaded?: boolean;
  readonly timeoutMs?: number;
  readonly log?: (line: string) => void;
}

export interface ConsoleRequest {
  readonly target: Target;
  readonly location: string;
  readonly readOnly: boolean;
  readonly language: string | undefined;
}

export interface AllowRequest {
  readonly allow?: readonly string[] | undefined;
  readonly allowFolder?: readonly string[] | undefined;
  readonly allowAwsCredentials?: readonly string[] | undefined;
}

interface WorkRequest extends AllowRequest {
  readonly url: string;
  readonly secret: string;
  readonly caFile: string | undefined;
  note(line: string): void;
}

export interface ServeRequest extends AllowRequest {
  readonly host: string;
  readonly port: number;
  readonly database: string;
  readonly signUp?: string | undefined;
  readonly publicUrl?: string | undefined;
  readonly issuer?: string | undefined;
  readonly audience?: string | undefined;
  readonly clientId?: string | undefined;
  readonly scope?: string | undefined;
  readonly rolesClaim?: string | undefined;
  readonly groupsClaim?: string | undefined;
  readonly groupRoles?: readonly { readonly group: string; readonly role: string }[] | undefined;
  readonly caFile?: string | undefined;
  readonly allowHttp?: boolean | undefined;
}

export interface ListedWeights {
  readonly name: string;
  readonly folder: string | null;
  readonly problem: string | null;
  readonly default_model: string;
  readonly licence: string;
}

interface PullRequest {
  readonly model?: string | undefined;
  readonly from?: string | undefined;
  readonly native?: boolean | undefined;
  readonly caFile: string | undefined;
  readonly signal: AbortSignal;
  onStep(text: string): void;
  onProgress(file: string, bytes: number, total: number | undefined): void;
}

type OnRows = (count: number) => void;

interface Backups {
  /** Gives the file's size, and the store's key file if it has one, which no backup holds. */
  backUp(location: string, path: string, onRows: OnRows): Promise<{ bytes: number; keyFile?: string }>;
  copyStore(location: string, target: string, onRows: OnRows): Promise<number>;
  restoreStore(
    location: string,
    path: string,
    options: { folder: string; revokeKeys: boolean },
    onRows: OnRows,
  ): Promise<{ rows: number; kept: string | undefined; revokedSince: number | undefined }>;
}

/** What is done to this machine rather than through the API. */
export interface Host {
  serve(request: ServeRequest): Promise<{ url: string; database: string; close(): Promise<void> }>;
  /** Runs a data plane's jobs until the program is told to stop. */
  work(request: WorkRequest): Promise<void>;
  listWeights(): Promise<ListedWeights[]>;
  pullWeights(purpose: string, request: PullRequest): Promise<string>;
  removeWeights(purpose: string): Promise<void>;
  backups(): Promise<Backups>;
  removeStore(path: string): Promise<boolean>;
  inspectStore(path: string): Promise<string>;
}

/** Everything that the two front ends need from outside. Each part loads its code only when it is called. */
export interface Factory {
  readonly env: Environment;
  readonly folders: Folders;
  readonly stdin: Input;
  readonly stdout: Output;
  readonly stderr: Output;
  /** Fires on SIGINT, SIGTERM or SIGHUP. */
  readonly signal: AbortSignal;
  readonly host: Host;
  connect(target: Target, options?: ConnectOptions): Promise<Connection>;
  openConsole(request: ConsoleRequest): Promise<void>;
}
