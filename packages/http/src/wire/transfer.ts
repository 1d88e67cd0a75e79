import { type Bytes, type Header, isNamed, PenstockError } from '@penstock/model';
import type { Dispatcher } from 'undici';
import { abortable } from '../abort.ts';
import { percentEncode, type Target, urlOf } from '../target.ts';
import type { Policy } from '../types.ts';
import { codingsOf, decode } from './codings.ts';
import { proxyHeaders } from './dial.ts';
import { networkFault, type Progress, silenceFault } from './faults.ts';
import type { Pool, PooledSocket } from './pool.ts';
import { IN_MEMORY_BYTES, Spool, tooLarge } from './spool.ts';

/** One request, exactly as it is to be written. */
interface Outgoing {
  method: string;
  target: Target;
  headers: Header[];
  body: Uint8Array | undefined;
  idempotent: boolean;
  /** A public server pointed here. */
  fromPublic: boolean;
  signal: AbortSignal | undefined;
  onSent(): void;
}

interface Incoming {
  status: number;
  headers: Record<string, string>;
  cookies: string[];
  bytes: Bytes;
}

type Limits = Pick<Policy, 'timeoutSeconds' | 'maxResponseBytes' | 'spoolDir'>;

const UPLOAD_CHUNK_BYTES = 256 * 1024;
const NO_BYTES: Bytes = { size: 0, buffer: new Uint8Array() };

export const isSuccess = (status: number): boolean => status >= 200 && status < 300;

/**
 * Writes one request and reads its reply, or throws a Fault. Outside 2xx the status is the answer, so a body that is
 * cut off or endless is then no fault.
 */
export async function transfer(pool: Pool, outgoing: Outgoing, limits: Limits): Promise<Incoming> {
  const { signal } = outgoing;
  const pooled = await pool.acquire(outgoing.idempotent, outgoing.fromPublic);
  let incoming: Incoming & { whole: boolean };
  try {
    incoming = await abortable(signal, (resolve, reject) => {
      const receiver = new Receiver(pool, pooled, outgoing, limits, resolve, reject);
      dispatch(pool, pooled, outgoing, receiver);
      return () => receiver.abandon();
    });
  } catch (error) {
    pool.discard(pooled);
    throw error;
  }
  // Some servers send a body in answer to HEAD, which would be taken for the next reply.
  if (incoming.whole && outgoing.method !== 'HEAD') pool.release(pooled);
  else pool.discard(pooled);

  const codings = codingsOf(incoming.headers['content-encoding']);
  if (codings.length === 0) return incoming;
  const succeeded = isSuccess(incoming.status);
  const limit = succeeded ? limits.maxResponseBytes : IN_MEMORY_BYTES;
  const decoding = decode(incoming.bytes, codings, { limit, spoolDir: limits.spoolDir, signal });
  return { ...incoming, bytes: await (succeeded ? decoding : decoding.catch(() => NO_BYTES)) };
}

function dispatch({ route }: Pool, pooled: PooledSocket, outgoing: Outgoing, receiver: Receiver): void {
  const { method, target, body } = outgoing;
  const relay = target.secure ? undefined : route.proxy;
  const headers = outgoing.headers.flatMap(({ name, value }) => [name, value]);
  const options: Dispatcher.DispatchOptions = {
    method,
    path: relay ? urlOf(target) : target.pathname + target.search,
    headers: relay ? [...headers, ...Object.entries(proxyHeaders(relay)).flat()] : headers,
    // undici takes any iterable, though its types do not say so.
    body: body && body.length > UPLOAD_CHUNK_BYTES ? (inChunks(body, receiver) as never) : body,
    reset: outgoing.headers.some((header) => isNamed(header, 'connection') && /close/i.test(header.value)),
  };
  pooled.client.dispatch(options, receiver);
}

/** A slow upload is not silence, which only shows when the body is written piece by piece. */
function* inChunks(body: Uint8Array, receiver: Receiver): Iterable<Uint8Array> {
  for (let at = 0; at < body.length; at += UPLOAD_CHUNK_BYTES) {
    receiver.resetTimeout();
    yield body.subarray(at, at + UPLOAD_CHUNK_BYTES);
  }
}

type RawHeaders = Record<string, string | string[] | undefined>;

function joinHeaders(raw: RawHeaders): Record<string, string> {
  const entries = Object.entries(raw).flatMap(([name, value = '']): [string, string][] => {
    if (name === 'set-cookie') return [];
    const text = typeof value === 'string' ? value : value.join(', ');
    if (name !== 'location' && name !== 'link') return [[name, text]];
    // Read as Latin-1, the raw UTF-8 that some servers put in a link would lead elsewhere.
    return [[name, text.replace(/[\x80-\xff]+/g, (run) => percentEncode(Buffer.from(run, 'latin1')))]];
  });
  return Object.fromEntries(entries);
}

class Receiver implements Dispatcher.DispatchHandler {
  readonly #progress: Progress;
  readonly #spool: Spool;
  readonly #timer: NodeJS.Timeout;
  #head: Omit<Incoming, 'bytes'> | undefined;
  #room = IN_MEMORY_BYTES;
  #activity = 0;
  #settled = false;

  constructor(
    readonly pool: Pool,
    readonly pooled: PooledSocket,
    readonly outgoing: Outgoing,
    readonly limits: Limits,
    readonly resolve: (incoming: Incoming & { whole: boolean }) => void,
    readonly reject: (error: unknown) => void,
  ) {
    this.#progress = { sent: false, answered: false, known: pool.scope !== undefined };
    this.#spool = new Spool(limits.spoolDir);
    this.#timer = setTimeout(() => this.#checkSilence(), limits.timeoutSeconds * 1000);
  }

  onRequestStart(): void {
    this.pooled.starting();
    this.#progress.sent = true;
    this.resetTimeout();
    this.outgoing.onSent();
  }

  onResponseStart(_: unknown, status: number, raw: RawHeaders): void {
    this.resetTimeout();
    if (status < 200) return;
    this.#progress.answered = true;
    const headers = joinHeaders(raw);
    this.#head = { status, headers, cookies: [raw['set-cookie'] ?? []].flat() };
    if (!isSuccess(status)) return;
    const limit = this.limits.maxResponseBytes;
    // Packing makes some bodies slightly larger. They are counted again, unpacked.
    this.#room = codingsOf(headers['content-encoding']).length > 0 ? limit * 1.01 + 1024 : limit;
    const declared = this.outgoing.method === 'HEAD' ? 0 : Number(headers['content-length']);
    // Some servers state a length for the body that a 204 never has.
    if (status === 204 && declared > 0) this.#finish(false);
    else if (declared > this.#room) this.#fail(tooLarge(limit));
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    if (this.#settled) return;
    this.resetTimeout();
    try {
      if (this.#spool.size + chunk.length > this.#room) throw tooLarge(this.limits.maxResponseBytes);
      this.#spool.write(chunk);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Where a reply states no length, undici takes even a reset for its end. */
  onResponseEnd(): void {
    if (this.pooled.error) this.#fail(this.pooled.error);
    else this.#finish(true);
  }

  onResponseError(_: unknown, error: Error): void {
    this.#fail(error);
  }

  resetTimeout(): void {
    this.#activity++;
    if (!this.#settled) this.#timer.refresh();
  }

  abandon(): void {
    if (this.#settle()) this.#spool.discard();
  }

  get #peer(): Target {
    return this.pool.route.proxy ?? this.outgoing.target;
  }

  /** Timers run before sockets are read, so after a busy spell the answer may be there, waiting. */
  #checkSilence(): void {
    const before = this.#activity;
    setImmediate(() => {
      if (this.#activity !== before) return;
      this.#fail(silenceFault(this.limits.timeoutSeconds, this.#peer, this.#progress));
    });
  }

  #settle(): boolean {
    if (this.#settled) return false;
    this.#settled = true;
    clearTimeout(this.#timer);
    return true;
  }

  #finish(whole: boolean): void {
    if (this.#head && this.#settle()) this.resolve({ ...this.#head, bytes: this.#spool.finish(), whole });
  }

  #fail(error: unknown): void {
    if (this.#head && !isSuccess(this.#head.status)) this.#finish(false);
    if (this.#settled) return;
    this.abandon();
    this.reject(error instanceof PenstockError ? error : networkFault(error, this.#peer, this.#progress));
  }
}
