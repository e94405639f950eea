import type { Environment } from '../config/paths.ts';
import type { Network } from '../net/network.ts';
import type { Transport } from '../net/transport.ts';

/** The way to addresses that users configure. Its code loads on the first call. */
export class Outbound {
  private network: Promise<Network> | undefined;

  constructor(private readonly env: Environment) {}

  readonly transport: Transport = async (url, call) => {
    this.network ??= import('../net/network.ts').then(({ openNetwork }) => openNetwork(this.env, undefined));
    return (await this.network).transport(url, call);
  };

  async close(): Promise<void> {
    await (await this.network)?.close();
  }
}
