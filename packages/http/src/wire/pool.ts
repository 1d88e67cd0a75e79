import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '@penstock/model';
import type { Client } from 'undici';
import { dial, type Route } from './dial.ts';
import { type Scope, scopeOf } from './guard.ts';

const MAX_HEADER_BYTES = 256 * 1024;
/** Few servers drop an idle socket sooner than this. */
const TRUSTED_IDLE_MS = 900;
/** Long enough to see a server hang up after a reply in which it promised to keep the socket. */
const PROBATION_MS = 25;

interface Parser {
  onHeadersComplete(status: number, ...rest: unknown[]): number;
}

/** undici passes over every 1xx but a 100 that it did not ask for, at which it hangs up. It has no setting for that. */
function passOverContinue(socket: Socket): void {
  const key = Object.getOwnPropertySymbols(socket).find(({ description }) => description === 'parser');
  const parser: Parser | undefined = key && Reflect.get(socket, key);
  if (!parser) return;
  const complete = parser.onHeadersComplete.bind(parser);
  parser.onHeadersComplete = (status, ...rest) => complete(status === 100 ? 102 : status, ...rest);
}

/** One socket to an origin, which undici opens again when it has closed. */
export class PooledSocket {
  readonly client: Client;
  /** The request that it now serves was pointed here by a public server. */
  fromPublic = false;
  scope: Scope | undefined;
  /** Undefined while it serves a request. */
  idleSince: number | undefined;
  /** What broke its socket, if anything did. */
  error: Error | undefined;
  /** Until undici has taken it up. */
  #newSocket: Socket | undefined;
  readonly #closing = new AbortController();

  constructor(route: Route, onSocket: (pooled: PooledSocket, socket: Socket) => void) {
    this.client = new route.undici.Client(route.target.origin, {
      // Timed in transfer.ts, since undici's own timers are only good to a second.
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: MAX_HEADER_BYTES,
      allowH2: false,
      connect: (_, callback) => {
        const connected = (socket: Socket): void => {
          this.scope = scopeOf((route.proxy ? undefined : socket.remoteAddress) ?? route.target.hostname);
          onSocket(this, socket);
          this.#newSocket = socket;
          callback(null, socket);
        };
        dial(route, this.fromPublic, this.#closing.signal).then(connected, (error) => callback(error, null));
      },
    });
  }

  /** A request is about to be written. */
  starting(): void {
    if (this.#newSocket) passOverContinue(this.#newSocket);
    this.#newSocket = undefined;
  }

  close(): void {
    this.client.destroy(() => undefined);
    this.#closing.abort();
  }
}

/**
 * The sockets to one origin. A request that is not idempotent gets a used one only when the server is unlikely to be
 * closing it: were the two to cross, nobody could tell whether the request had arrived.
 */
export class Pool {
  /** Undefined until it has been reached. Once public, always public, whatever its name resolves to later. */
  scope: Scope | undefined;
  readonly #all = new Set<PooledSocket>();
  readonly #idle: PooledSocket[] = [];
  #trustedIdleMs = TRUSTED_IDLE_MS;
  #probation: Promise<void> | undefined;

  constructor(readonly route: Route) {}

  get unused(): boolean {
    return this.#all.size === this.#idle.length;
  }

  async acquire(idempotent: boolean, fromPublic: boolean): Promise<PooledSocket> {
    const latest = this.#idle.at(-1)?.idleSince;
    if (!idempotent && latest !== undefined) {
      this.#probation ??= sleep(Math.max(1, latest + PROBATION_MS - performance.now()));
      await this.#probation;
    }
    const fits = ({ idleSince = 0, scope }: PooledSocket): boolean =>
      (idempotent || performance.now() - idleSince < this.#trustedIdleMs) && (!fromPublic || scope === 'public');
    let pooled = this.#idle.pop();
    for (; pooled && !fits(pooled); pooled = this.#idle.pop()) this.discard(pooled);
    pooled ??= new PooledSocket(this.route, (opened, socket) => this.#watch(opened, socket));
    this.#all.add(pooled);
    pooled.fromPublic = fromPublic;
    pooled.idleSince = undefined;
    return pooled;
  }

  release(pooled: PooledSocket): void {
    pooled.idleSince = performance.now();
    this.#idle.push(pooled);
  }

  discard(pooled: PooledSocket): void {
    this.#all.delete(pooled);
    pooled.close();
  }

  close(): void {
    for (const pooled of this.#all) this.discard(pooled);
    this.#idle.length = 0;
  }

  #watch(pooled: PooledSocket, socket: Socket): void {
    if (this.scope !== 'public') this.scope = pooled.scope;
    pooled.error = undefined;
    const hungUp = (): void => {
      if (pooled.idleSince === undefined) return;
      const lasted = performance.now() - pooled.idleSince;
      this.#trustedIdleMs = Math.min(this.#trustedIdleMs, lasted / 2 - PROBATION_MS);
    };
    socket.once('end', hungUp).once('error', (error) => {
      pooled.error = error;
      if (codeOf(error) === 'ECONNRESET') hungUp();
      // A TLS alert leaves the socket open, and undici would report only the hang-up that follows it.
      socket.destroy(error);
    });
  }
}
