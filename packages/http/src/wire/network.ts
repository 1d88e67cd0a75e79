import { lookup } from 'node:dns/promises';
import type { SecureContext } from 'node:tls';
import { type Connection, messageOf, PenstockError } from '@penstock/model';
import type { Target } from '../target.ts';
import type { Route } from './dial.ts';
import { scopeOf } from './guard.ts';
import { Pool } from './pool.ts';
import { proxyFor } from './proxy.ts';

type Transport = Pick<Connection, 'proxy' | 'ca' | 'cert' | 'key'>;

/** A driving column may name a new host in each row, and their sockets must not pile up. */
const REMEMBERED_ORIGINS = 256;

/** PEM pasted from a JSON key file often has its pooled breaks spelled out. */
export const asPem = (text: string): string => text.replaceAll('\\n', '\n');

let loading: Promise<Route['undici']> | undefined;

/** The ways from one client to the origins that it asks. */
export class Network {
  readonly #pools = new Map<string, Pool>();
  readonly #contexts = new Map<boolean, Promise<SecureContext | undefined>>();

  constructor(readonly transport: Transport = {}) {}

  /** A client certificate is a credential, so it is not shown to another origin. */
  async poolFor(target: Target, crossOrigin: boolean): Promise<Pool> {
    const withClientCert = !crossOrigin && this.transport.cert !== undefined;
    const secureContext = await this.#secureContext(withClientCert);
    // Loaded with the first request, as a run without one should not pay for it.
    loading ??= import('undici');
    const undici = await loading;
    const key = keyOf(target, withClientCert);
    const known = this.#pools.get(key);
    if (known) return known;
    if (this.#pools.size >= REMEMBERED_ORIGINS) this.#forgetOldest();
    const pool = new Pool({ target, proxy: this.#proxyFor(target), secureContext, undici });
    this.#pools.set(key, pool);
    return pool;
  }

  async isPublic(target: Target): Promise<boolean> {
    const reached = [true, false].map((withClientCert) => this.#pools.get(keyOf(target, withClientCert))?.scope);
    if (reached.some(Boolean)) return reached.includes('public');
    // A resumed run follows a link from a server that this process has not yet asked.
    const found = this.#proxyFor(target) ? [] : await lookup(target.hostname, { all: true }).catch(() => []);
    const hosts = found.length > 0 ? found.map(({ address }) => address) : [target.hostname];
    return hosts.some((host) => scopeOf(host) === 'public');
  }

  close(): void {
    for (const pool of this.#pools.values()) pool.close();
    this.#pools.clear();
  }

  #proxyFor(target: Target): Target | undefined {
    return proxyFor(target, this.transport.proxy, process.env);
  }

  #forgetOldest(): void {
    const [key, pool] = [...this.#pools].find(([, candidate]) => candidate.unused) ?? [];
    pool?.close();
    if (key) this.#pools.delete(key);
  }

  #secureContext(withClientCert: boolean): Promise<SecureContext | undefined> {
    const context =
      this.#contexts.get(withClientCert) ?? createContext(withClientCert ? this.transport : { ca: this.transport.ca });
    this.#contexts.set(withClientCert, context);
    return context;
  }
}

const keyOf = ({ origin }: Target, withClientCert: boolean): string => `${withClientCert} ${origin}`;

async function createContext({ ca, cert, key }: Transport): Promise<SecureContext | undefined> {
  if (!ca && !cert) return undefined;
  const field = { field: 'connection' };
  if (ca && !ca.includes('-----BEGIN')) {
    throw new PenstockError(
      "The connection's ca is not PEM. Give the text of the certificate, from -----BEGIN on.",
      field,
    );
  }
  const { createSecureContext, rootCertificates } = await import('node:tls');
  try {
    return createSecureContext({
      // Beside the usual authorities, as a token URL or a download may be public.
      ca: ca && [...rootCertificates, asPem(ca)],
      cert: cert && asPem(cert),
      key: cert && asPem(key ?? cert),
    });
  } catch (error) {
    throw new PenstockError(
      `The connection's cert and key cannot be used (${messageOf(error)}). Give a matching pair as PEM, without a passphrase.`,
      field,
    );
  }
}
