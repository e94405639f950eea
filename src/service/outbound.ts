import type { Environment } from '../config/paths.ts';
import type { AddressPolicy } from '../net/address-policy.ts';
import type { Network } from '../net/network.ts';
import type { Transport } from '../net/transport.ts';
import type { Allowed } from '../sources/allowed.ts';

/** What the operator of a served instance lets its users reach. An embedded service is its user's own, and has no bounds. */
export interface Bounds extends Allowed {
  readonly addresses: AddressPolicy;
}

/** The way to the places that users configure. Its code loads on the first call. */
export class Outbound {
  private opened: Promise<Network> | undefined;

  constructor(
    readonly env: Environment,
    readonly bounds?: Bounds,
  ) {}

  private network(): Promise<Network> {
    this.opened ??= import('../net/network.ts').then(({ openNetwork }) =>
      openNetwork(this.env, undefined, this.bounds?.addresses),
    );
    return this.opened;
  }

  readonly transport: Transport = async (url, call) => (await this.network()).transport(url, call);

  readonly exchange: Network['exchange'] = async (url, call) => (await this.network()).exchange(url, call);

  async close(): Promise<void> {
    await (await this.opened)?.close();
  }
}
