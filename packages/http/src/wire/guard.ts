import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

/** `forbidden` is link-local or a cloud's metadata service, which hands out the machine's credentials. */
export type Scope = 'public' | 'private' | 'forbidden';

// Those outside the link-local ranges: Alibaba, Oracle, Azure, and the IPv6 ones of AWS and Google.
const METADATA_ADDRESSES = new Set([
  ...['100.100.100.200', '192.0.0.192', '168.63.129.16'],
  ...['fd00:ec2::254', 'fd00:ec2::23', 'fd20:ce::254'],
]);
const METADATA_NAMES = /^(metadata\.google\.internal|metadata\.goog|instance-data(\.ec2\.internal)?)$/;

/** An IPv6 address that stands for an IPv4 one is judged as that. */
function unwrapped(address: ipaddr.IPv4 | ipaddr.IPv6): ipaddr.IPv4 | ipaddr.IPv6 {
  const range = address.range();
  const bytes = address.toByteArray();
  if (range === '6to4') return ipaddr.fromByteArray(bytes.slice(2, 6));
  return ['ipv4Mapped', 'rfc6052', 'rfc6145'].includes(range) ? ipaddr.fromByteArray(bytes.slice(12)) : address;
}

/** Judges an IP address, or a name on its spelling alone. */
export function scopeOf(host: string): Scope {
  if (!isIP(host)) {
    const name = host.toLowerCase().replace(/\.$/, '');
    if (METADATA_NAMES.test(name)) return 'forbidden';
    return /^[^.]*$|\.(localhost|local|internal)$/.test(name) ? 'private' : 'public';
  }
  const address = unwrapped(ipaddr.parse(host.replace(/%.*/, '')));
  const range = address.range();
  if (range === 'linkLocal' || METADATA_ADDRESSES.has(address.toString())) return 'forbidden';
  return range === 'unicast' ? 'public' : 'private';
}

/** Why a request may not go to this address, or undefined if it may. */
export function refusalOf(address: string, fromPublic: boolean): string | undefined {
  const scope = scopeOf(address);
  if (scope === 'forbidden')
    return `${address} is a link-local or cloud metadata address, which Penstock never contacts`;
  if (scope === 'private' && fromPublic) {
    return `a public server pointed to the private address ${address}. If that is meant, give a node that URL itself`;
  }
  return undefined;
}

/** Of the addresses that a name resolves to, those that may be tried, or else why none may. */
export function allowedAddresses<Found extends { address: string }>(
  found: Found[],
  fromPublic: boolean,
): Found[] | string {
  const refusals = found.map(({ address }) => refusalOf(address, fromPublic));
  const allowed = found.filter((_, index) => refusals[index] === undefined);
  return allowed.length > 0 ? allowed : (refusals[0] ?? 'the name has no address');
}
