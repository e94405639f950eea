import { lookup as systemLookup } from 'node:dns/promises';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { SettingsError } from '../config/settings-error.ts';

// With the IPv6 ranges that carry an IPv4 address inside. BlockList itself sees through ::ffff:a.b.c.d.
const NOT_PUBLIC = [
  ...[
    '0.0.0.0/8',
    '10.0.0.0/8',
    '100.64.0.0/10',
    '127.0.0.0/8',
    '169.254.0.0/16',
    '172.16.0.0/12',
    '192.0.0.0/24',
    '192.168.0.0/16',
    '198.18.0.0/15',
    '224.0.0.0/3',
  ],
  ...['::/96', '64:ff9b::/32', '2001::/32', '2002::/16', 'fc00::/7', 'fe80::/9', 'ff00::/8'],
];

type Resolver = (name: string) => Promise<{ address: string; family: number }[]>;

const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');
const bare = (host: string) => host.replace(/^\[|\]$|\.$/g, '').toLowerCase();

function listOf(ranges: readonly string[]): BlockList {
  const list = new BlockList();
  for (const range of ranges) {
    const [address = '', bits] = range.split('/');
    if (bits === undefined) list.addAddress(address, familyOf(address));
    else list.addSubnet(address, Number(bits), familyOf(address));
  }
  return list;
}

const PRIVATE = listOf(NOT_PUBLIC);

/** Which addresses a served instance may call for its users. */
export class AddressPolicy {
  private readonly names: string[] = [];
  private readonly ranges: BlockList;
  private readonly allowsPublic: boolean;
  private readonly isDefault: boolean;

  /** Each entry is a host name, `*.domain`, an address, a range such as `10.1.0.0/16`, or `public`. */
  constructor(
    entries: readonly string[],
    private readonly resolve: Resolver = (name) => systemLookup(name, { all: true }),
    /** The command whose flags gave the entries. */
    private readonly command = 'serve',
  ) {
    const ranges = [];
    for (const entry of entries.map(bare)) {
      const [, address = '', bits = '0'] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(entry) ?? [];
      if (isIP(address) && Number(bits) <= (isIP(address) === 4 ? 32 : 128)) ranges.push(entry);
      else if (/^(\*\.)?[\w-]+(\.[\w-]+)*$/.test(entry)) this.names.push(entry);
      else
        throw new SettingsError(
          `--allow takes a host name, an address, a range or "public", not ${JSON.stringify(entry)}.`,
        );
    }
    this.ranges = listOf(ranges);
    this.isDefault = entries.length === 0;
    this.allowsPublic = this.isDefault || this.names.includes('public');
  }

  /** The operator vouches for this host, whatever its address. */
  trusts(host: string): boolean {
    return this.names.some(
      (name) => name !== 'public' && (name.startsWith('*.') ? bare(host).endsWith(name.slice(1)) : bare(host) === name),
    );
  }

  /** A connection to a host that is an address already makes no look-up, so it is checked here. */
  checkLiteral(host: string): void {
    if (isIP(bare(host))) this.check(bare(host), bare(host));
  }

  /** Gives a socket only addresses that were checked, so a name that changes its answer gains nothing. */
  readonly lookup: LookupFunction = (name, { all }, done) => {
    // Where no address could pass, not even the name is asked for.
    if (!this.allowsPublic && this.ranges.rules.length === 0) return done(this.refusal(name), '');
    this.resolve(name)
      .then((found) => {
        for (const { address } of found) this.check(address, name);
        return found;
      })
      .then(
        (found) => (all ? done(null, found) : done(null, found[0]?.address ?? '', found[0]?.family)),
        (error: Error) => done(error, ''),
      );
  };

  private check(address: string, host: string): void {
    const family = familyOf(address);
    if (!this.ranges.check(address, family) && !(this.allowsPublic && !PRIVATE.check(address, family)))
      throw this.refusal(host);
  }

  private refusal(host: string): Error {
    // The first --allow turns off the default.
    const flags = `--allow ${host}${this.isDefault ? ' --allow public' : ''}`;
    return new Error(
      `its address is not on this server's allow list. The operator can add it with ${this.command} ${flags}`,
    );
  }
}
