import type { NodeContext } from '@penstock/engine/runtime';
import { hashParts, isStoredReply } from '@penstock/engine/runtime';
import { type Channel, type HttpClient, type HttpRequest, type Reply, RequestFailure } from '@penstock/http';
import { type Header, isActingCollector, isNamed, PenstockError, type ReadingSettings } from '@penstock/model';
import { openPage, type Page } from '@penstock/tables';
import { RequestLog, Spool } from '@penstock/workspace';
import { Slots } from '../concurrency/slots.ts';
import { afterWrites } from '../concurrency/turns.ts';
import type { HttpNode } from '../settings/nodes.ts';
import { isIdempotent, isReadOnly } from '../settings/request.ts';
import { type Draft, encodeDraft } from './draft.ts';
import { GracefulAbort } from './graceful-abort.ts';
import { holds, unlessUnreadable } from './judge.ts';
import { openReceipt } from './receipt.ts';
import { Recorder, type Sent } from './records.ts';

/** How a request ended. After a failure there may be no reply. */
export type Delivery =
  | { sent: Sent; reply: Reply; failure?: undefined }
  | { sent: Sent; reply?: Reply | undefined; failure: RequestFailure };

export interface SendOptions {
  halt: AbortSignal;
  /** Where the request has another method than its node. */
  idempotent?: boolean;
  accepts?(status: number): boolean;
  /** The server moves a cursor with each try that it takes up, so only one that it turned away is repeated. */
  movesCursor?: boolean;
  /** Awaited before each try goes out: the place to journal that it may take effect. */
  beforeSend?(): Promise<void>;
  /** A try has failed, and the next is yet to come. */
  onRetry?(tookNoEffect: boolean): void;
}

/** For replies that are no source of rows, whatever they hold. */
export const ANY_REPLY = {
  nullValues: [],
  includeHeaders: false,
  ignoreEmptyLines: true,
  allowIncompleteLines: false,
} satisfies ReadingSettings;

/** A collector that acts on its driving rows never asks for one twice, even when the sources are read again. */
export const keepsReplies = ({ node, driving, run }: NodeContext): boolean =>
  (driving !== undefined || !run.isLast) && isActingCollector(node, run.model);

/** One node's way to the wire. It holds the node to its concurrency, and counts and keeps what comes back. */
export class Sender {
  readonly spool: Spool;
  readonly log: RequestLog;
  private readonly channel: Channel;
  private readonly recorder: Recorder;
  private readonly slots: Slots;
  private started = 0;
  private reading = Promise.resolve();

  private constructor(
    private readonly context: NodeContext<HttpNode>,
    private readonly client: HttpClient,
    /** The connection's own headers. */
    readonly shared: Header[],
  ) {
    const { node, run, folder, io } = context;
    this.spool = new Spool(folder, run.lease.number);
    this.log = node.type === 'http-exporter' ? new RequestLog(folder) : RequestLog.start(folder);
    this.recorder = new Recorder(run.secrets, this.spool);
    this.slots = new Slots(node.concurrency);
    const { timeoutSeconds, maxResponseBytes, rateLimit } = node;
    // A sensor's next poke is its retry.
    const retrying =
      node.type === 'http-sensor'
        ? { retries: 0, idempotent: true }
        : { retries: node.retries, idempotent: isIdempotent(node) };
    const channel = client.channel({
      timeoutSeconds,
      maxResponseBytes,
      rateLimit,
      spoolDir: io.scratchDir,
      ...retrying,
    });
    this.channel = context.intercept?.(channel) ?? channel;
  }

  static async use<T>(context: NodeContext<HttpNode>, work: (sender: Sender) => Promise<T>): Promise<T> {
    const { client, connection } = await context.run.open(context.node.connection);
    const sender = new Sender(context, client, connection?.headers.filter(({ enabled }) => enabled) ?? []);
    try {
      return await work(sender);
    } finally {
      sender.spool.close();
      sender.log.flush();
    }
  }

  /** The draft with its URL made whole. */
  addressed(draft: Draft): Draft {
    return { ...draft, url: this.client.resolveUrl(draft.url) };
  }

  encode(draft: Draft): Promise<HttpRequest> {
    return encodeDraft(draft, this.shared);
  }

  /** What a preview or dry run shows in place of sending. */
  describe(request: HttpRequest): Sent {
    return { ...this.recorder.record(request, this.channel.describe(request)), held: true };
  }

  /** An idempotency key that is the same for the same `parts` in this run and node. Some APIs insist on a UUID. */
  keyFor(...parts: unknown[]): string | undefined {
    const { node, run } = this.context;
    if (node.idempotencyKey === undefined) return undefined;
    // What is read again is asked anew, and the server must not answer it from memory.
    const reading = run.snapshot.readSince > 0 && !keepsReplies(this.context) ? [run.snapshot.readSince] : [];
    const hex = Buffer.from(hashParts(run.id, node.id, parts, ...reading), 'base64url').toString('hex');
    return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12})$/, '$1-$2-4$3-8$4-$5');
  }

  withKey(request: HttpRequest, value: string | undefined): HttpRequest {
    const name = this.context.node.idempotencyKey;
    if (name === undefined || value === undefined) return request;
    return { ...request, headers: [...request.headers.filter((header) => !isNamed(header, name)), { name, value }] };
  }

  openPage({ bytes, headers }: Pick<Reply, 'bytes' | 'headers'>, name: string): Promise<Page> {
    const { node, run } = this.context;
    // A reply that has come is read even while the run is stopping, or its rows would be left in doubt.
    const io = { ...this.context.io, signal: run.abort };
    const source = { bytes, contentType: headers['content-type'], name };
    if (node.type === 'http-collector') return openPage(source, node, io);
    if (node.type === 'http-sensor') return openPage(source, { ...node, fallbackFormat: 'text' }, io);
    return openReceipt({ ...source, name: '' }, { ...ANY_REPLY, maxResponseBytes: node.maxResponseBytes }, io);
  }

  async send(request: HttpRequest, options: SendOptions): Promise<Delivery> {
    const { report } = this.context;
    const outcome = await this.slots
      .use(() => this.exchange(request, options))
      .catch((error: unknown) => {
        if (error instanceof RequestFailure) return error;
        throw error;
      });
    if (!this.slots.isIdle) await this.turnToRead();
    const sent = this.recorder.record(request, outcome.trace, outcome.reply);
    if (!isStoredReply(outcome)) {
      report.requests++;
      report.bytes += outcome.reply?.bytes.size ?? 0;
    }
    // A large reply has moved into the spool.
    const moved = (reply: Reply): Reply =>
      'path' in reply.bytes && sent.reply ? { ...reply, bytes: this.spool.bytesOf(sent.reply) } : reply;
    if (outcome instanceof RequestFailure)
      return { sent, reply: outcome.reply && moved(outcome.reply), failure: outcome };
    return { sent, reply: moved(outcome.reply) };
  }

  /** The wire comes first: between reading one reply and the next, sockets are polled and waiting requests written. */
  private turnToRead(): Promise<void> {
    this.reading = this.reading.then(async () => {
      for (let seen = -1; seen !== this.started; await afterWrites()) seen = this.started;
    });
    return this.reading;
  }

  private async exchange(
    request: HttpRequest,
    { halt, idempotent, accepts, movesCursor, beforeSend, onRetry }: SendOptions,
  ): ReturnType<Channel['send']> {
    const { node, run, report } = this.context;
    halt.throwIfAborted();
    this.started++;
    const graceful = isReadOnly(node) ? undefined : new GracefulAbort(halt, run.abort);
    const showWait = ({ reason, until }: { reason: string; until: Date }): void => {
      report.waiting = { reason: run.secrets.redact(reason), until: until.toISOString() };
    };
    try {
      return await this.channel.send(request, {
        signal: graceful?.signal ?? halt,
        idempotent,
        accepts,
        movesCursor,
        waitsOn202: node.type === 'http-collector' && request.method === 'GET',
        retryIf: node.retryIf === undefined ? undefined : (reply) => this.asksForRetry(reply),
        onWait: showWait,
        beforeSend: async () => {
          report.waiting = undefined;
          graceful?.setOnTheWire(true);
          await beforeSend?.();
          if (graceful) run.lease.check();
          else run.lease.checkUnlessJustDone();
        },
        onRetry: (retry) => {
          if (!retry.isChallenge) report.retries++;
          showWait(retry);
          onRetry?.(retry.tookNoEffect);
          graceful?.setOnTheWire(false);
        },
      });
    } finally {
      graceful?.end();
    }
  }

  private async asksForRetry(reply: Reply): Promise<boolean> {
    const { node, run } = this.context;
    const page =
      (await unlessUnreadable(this.openPage(reply, reply.url))) ?? (await unlessUnreadable(this.openAsText(reply)));
    return (
      page !== undefined &&
      holds(run.evaluator, { field: 'retryIf', source: node.retryIf ?? '' }, { ...reply, page }, true)
    );
  }

  private openAsText({ bytes, headers }: Reply): Promise<Page> {
    return openPage(
      { bytes, contentType: headers['content-type'], name: '' },
      { ...ANY_REPLY, format: 'text' },
      this.context.io,
    );
  }
}

/** A failure of one request, which `onError` may go past; anything else ends the node. */
export function asRequestError(error: unknown, halt: AbortSignal): PenstockError {
  if (error instanceof PenstockError && error !== halt.reason) return error;
  throw error;
}
