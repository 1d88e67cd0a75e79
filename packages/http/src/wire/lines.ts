import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { codeOf } from '@penstock/model';
import symbols from 'undici/lib/core/symbols.js';
import Client from 'undici/lib/dispatcher/client.js';
import { dial, type Route } from './dial.ts';
import { type Scope, scopeOf } from './guard.ts';

const MAX_HEADER_BYTES = 256 * 1024;
/** Few servers drop an idle socket sooner than this. */
const TRUSTED_IDLE_MS = 900;
/** Long enough to see a server hang up after a reply in which it promised to keep the socket. */
const PROBATION_MS = 25;

let parserSettled = false;

/**
 * undici parses replies in WebAssembly. V8 would optimise that in the background after the first reply, and make the
 * process wait for it at exit, which costs a short run a third of its time and gains a long one nothing.
 */
function leaveParserUnoptimised(): void {
  if (!parserSettled) setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  parserSettled = true;
}

interface Parser {
  onHeadersComplete(status: number, ...rest: unknown[]): number;
}

/** undici passes over every 1xx but a 100 that it did not ask for, at which it hangs up. It has no setting for that. */
function passOverContinue(socket: Socket): void {
  const parser: Parser | undefined = Reflect.get(socket, symbols.kParser);
  if (!parser) return;
  const complete = parser.onHeadersComplete.bind(parser);
  parser.onHeadersComplete = (status, ...rest) => complete(status === 100 ? 102 : status, ...rest);
}

/** One socket to an origin, which undici opens again when it has closed. */
export class Line {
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

  constructor(route: Route, onSocket: (line: Line, socket: Socket) => void) {
    this.client = new Client(route.target.origin, {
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
          leaveParserUnoptimised();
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
export class Lines {
  /** Undefined until it has been reached. Once public, always public, whatever its name resolves to later. */
  scope: Scope | undefined;
  readonly #all = new Set<Line>();
  readonly #idle: Line[] = [];
  #trustedIdleMs = TRUSTED_IDLE_MS;
  #probation: Promise<void> | undefined;

  constructor(readonly route: Route) {}

  get unused(): boolean {
    return this.#all.size === this.#idle.length;
  }

  async take(idempotent: boolean, fromPublic: boolean): Promise<Line> {
    if (!idempotent && this.#idle.length > 0) {
      this.#probation ??= sleep(PROBATION_MS);
      await this.#probation;
    }
    const fits = ({ idleSince = 0, scope }: Line): boolean =>
      (idempotent || performance.now() - idleSince < this.#trustedIdleMs) && (!fromPublic || scope === 'public');
    let line = this.#idle.pop();
    for (; line && !fits(line); line = this.#idle.pop()) this.discard(line);
    line ??= new Line(this.route, (opened, socket) => this.#watch(opened, socket));
    this.#all.add(line);
    line.fromPublic = fromPublic;
    line.idleSince = undefined;
    return line;
  }

  giveBack(line: Line): void {
    line.idleSince = performance.now();
    this.#idle.push(line);
  }

  discard(line: Line): void {
    this.#all.delete(line);
    line.close();
  }

  close(): void {
    for (const line of this.#all) this.discard(line);
    this.#idle.length = 0;
  }

  #watch(line: Line, socket: Socket): void {
    if (this.scope !== 'public') this.scope = line.scope;
    line.error = undefined;
    const hungUp = (): void => {
      if (line.idleSince === undefined) return;
      const lasted = performance.now() - line.idleSince;
      this.#trustedIdleMs = Math.min(this.#trustedIdleMs, lasted / 2 - PROBATION_MS);
    };
    socket.once('end', hungUp).once('error', (error) => {
      line.error = error;
      if (codeOf(error) === 'ECONNRESET') hungUp();
      // A TLS alert leaves the socket open, and undici would report only the hang-up that follows it.
      socket.destroy(error);
    });
  }
}
