import type { Credentials } from '../client/credentials.ts';
import type { Save } from '../config/locked-file.ts';
import type { Folders } from '../config/paths.ts';
import type { RemoteTarget } from '../config/target.ts';
import type { Transport } from '../net/transport.ts';
import { bearerOf, type Credential, credentialFile, readCredential } from './credential-file.ts';
import { SignInError } from './errors.ts';

const RENEW_UNDER_MS = 10_000;
// After a renewal fails, the provider is left alone for this long.
const PAUSE_MS = 2000;

/** A remote target's credential, from the environment or its file, kept fresh in step with other processes. */
export class StoredCredentials implements Credentials {
  /** The last token of a client from the environment, which must work where nothing can be written. */
  private unsaved: Credential | undefined;
  private renewing: Promise<void> | undefined;
  private failure: { readonly message: string; readonly at: number } | undefined;

  constructor(
    private readonly folders: Folders,
    private readonly target: RemoteTarget,
    private readonly transport: Transport,
  ) {}

  /** Read each time, since another process may have renewed it or signed out. */
  current(): Credential | undefined {
    return this.unsaved ?? readCredential(this.folders, this.target);
  }

  async bearer(): Promise<string | undefined> {
    const credential = this.current();
    const expiring =
      credential &&
      credential.kind !== 'api-key' &&
      (credential.expiresAt ?? Number.POSITIVE_INFINITY) - Date.now() < RENEW_UNDER_MS;
    if (!expiring && (credential || !this.target.given)) return bearerOf(credential);
    // If this fails the old token is sent, and the server's answer tells a refusal from a network that is down.
    await this.renew(bearerOf(credential));
    return bearerOf(this.current());
  }

  async replace(refused: string | undefined): Promise<boolean> {
    if (refused !== undefined && this.current()?.kind !== 'api-key') await this.renew(refused);
    return ![undefined, refused].includes(bearerOf(this.current()));
  }

  advice(): string {
    const { given, name, url } = this.target;
    if (given?.kind === 'api-key') return 'Set HANDRAIL_API_KEY to a valid key.';
    const login = given ? '' : `Sign in with: handrail auth login --${name === url ? 'url' : 'profile'} ${name}`;
    return [this.failure?.message, login].filter(Boolean).join(' ');
  }

  /** Not cancellable: a refresh token that was spent and not saved would sign the user out. */
  private async renew(stale: string | undefined): Promise<void> {
    if (this.failure && Date.now() - this.failure.at < PAUSE_MS) return;
    this.renewing ??= this.underLock((save) => this.renewOnce(stale, save)).finally(() => {
      this.renewing = undefined;
    });
    await this.renewing;
  }

  private async underLock(work: (save: Save) => Promise<void>): Promise<void> {
    const { changeFile } = await import('../config/locked-file.ts');
    await changeFile(credentialFile(this.folders, this.target), work).catch((error: unknown) => {
      if (!this.target.given) throw error;
      return work((credential) => {
        this.unsaved = credential as Credential;
      });
    });
  }

  private async renewOnce(stale: string | undefined, save: Save): Promise<void> {
    const { target } = this;
    const credential = this.current();
    // Whoever held the lock before may have done it.
    if (bearerOf(credential) !== stale || credential?.kind === 'api-key') return;
    const { clientTokens, renewTokens } = await import('./provider.ts');
    const reach = { transport: this.transport, allowHttp: target.allowHttp };
    let renewed: Credential | undefined;
    try {
      if (target.given?.kind === 'client')
        renewed = { ...(await clientTokens(target, target.given, reach)), secret: undefined };
      else renewed = credential && (await renewTokens(credential, reach));
      this.failure = undefined;
    } catch (error) {
      const { message } = error as Error;
      this.failure = {
        message: error instanceof SignInError ? message : `No new token could be had. ${message}`,
        at: Date.now(),
      };
    }
    if (renewed) save({ ...renewed, url: target.url });
  }
}
