import * as z from 'zod';
import type { Warehouse } from './warehouse.ts';

export const filePath = z
  .string()
  .max(1024)
  .regex(/^[^\0]*$/);
export const token = z.string().regex(/^[!-~]{1,4096}$/, 'must be printable ASCII without spaces');

export interface SourceFile {
  readonly key: string;
  /** Changes when the file does. */
  readonly version: string;
  readonly bytes: number;
}

/** A place that holds files. */
export interface FileStore {
  list(prefix: string): AsyncIterable<SourceFile>;
  /** Lends a path at which the file can be read. */
  withFile<T>(key: string, use: (path: string) => Promise<T>): Promise<T>;
}

export interface Request {
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body?: string;
}

/** What the operator of a service or a worker lets connectors use. Without a list, anything may be used. */
export interface Permitted {
  readonly folders: readonly string[] | undefined;
  /** The buckets that may be read with the machine's own AWS credentials. */
  readonly awsBuckets: readonly string[] | undefined;
  /** The command whose flags say so. */
  readonly command: 'serve' | 'worker';
}

/** What the service or a worker lends to a kind of connector. */
export interface ConnectorAccess {
  readonly secret: string | undefined;
  readonly permitted: Permitted;
  readonly signal: AbortSignal;
  /** The only way to the network, since it keeps to the addresses that the operator permits. It follows no redirect. */
  request(url: string, request: Request & { readonly signal: AbortSignal }): Promise<Response>;
}

/** There is one reader for each sort of thing that a source can hold, which all such kinds share. */
export type Source<Settings> =
  | { readonly holds: 'files'; open(settings: Settings, access: ConnectorAccess): Promise<FileStore> }
  | { readonly holds: 'tables'; open(settings: Settings, access: ConnectorAccess): Promise<Warehouse> }
  | { readonly holds: 'inferences'; address(settings: Settings): string };

export interface KindInput {
  readonly label: string;
  readonly hint?: string;
  /** The text of a switch that is on is `yes`. */
  readonly kind?: 'switch';
}

/** Commands load every kind when they start, so a kind imports its protocol only once its source is opened. */
export interface ConnectorKind<Schema extends z.ZodType, InputId extends string = string> {
  /** These are stored and shown openly. Their `kind` names the kind. */
  readonly settings: Schema;
  /** The flags of `connector add`, and the fields of its form. Kinds may share all but their main one. */
  readonly inputs: Readonly<Record<InputId, KindInput>>;
  /** Giving this input chooses the kind, and brings up its other inputs. */
  readonly mainInput: NoInfer<InputId>;
  /** A secret is sealed apart from the settings. */
  readonly secret: {
    /** It is asked for once this input is given. */
    readonly askedWith: NoInfer<InputId>;
    /** It is a key that comes as a file of several lines. */
    readonly isFile?: boolean;
    /** Throws if the secret cannot be one for these settings. */
    check(settings: z.output<Schema>, secret: string | undefined): unknown;
  } | null;
  /** An input that was not given is empty. `embedded` says that the service runs in the user's own process. */
  settingsFrom(texts: Readonly<Record<NoInfer<InputId>, string>>, embedded: boolean): z.output<Schema>;
  /** Where its data is, as lists show it. */
  location(settings: z.output<Schema>): string;
  /** The service refuses a new connector of its own if this throws. */
  checkPermitted?(settings: z.output<Schema>, permitted: Permitted): unknown;
  readonly source: Source<z.output<Schema>>;
}

export const connectorKind = <Schema extends z.ZodType<{ kind: string }>, InputId extends string>(
  kind: ConnectorKind<Schema, InputId>,
) => kind;
