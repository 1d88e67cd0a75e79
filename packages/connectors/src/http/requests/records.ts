import { type HttpRequest, type Reply, type Secrets, shownValue, type Trace } from '@penstock/http';
import { maskText } from '@penstock/model';
import type { LoggedRequest, Spool, Spooled } from '@penstock/workspace';

/** A request as the journal and the request log keep it, before its rows are known. */
export type Sent = Omit<LoggedRequest, 'number' | 'firstRow' | 'rowCount'>;

// Enough to inspect the first requests whole, without storing a large export a second time.
const EARLY_REQUESTS = 25;
const EARLY_BODY_BYTES = 64 * 1024;
const LATER_BODY_BYTES = 1024;
const REDACTED_REPLY_BYTES = 1024 * 1024;

/** Makes the records of one node's requests, with no secret in them. */
export class Recorder {
  private count = 0;

  constructor(
    private readonly secrets: Secrets,
    private readonly spool: Spool,
  ) {}

  record(request: HttpRequest, trace: Trace, reply?: Reply): Sent {
    const sent: Sent = { ...trace, ...this.bodyOf(request) };
    if (!reply) return sent;
    const headers = Object.entries(reply.headers).map(([name, value]) => [name, shownValue(name, value, this.secrets)]);
    return {
      ...sent,
      status: reply.status,
      replyHeaders: Object.fromEntries(headers),
      replyBytes: reply.bytes.size,
      reply: this.keep(reply),
    };
  }

  private bodyOf({ body }: HttpRequest): Pick<Sent, 'body' | 'bodyBytes'> {
    if (!body) return {};
    const most = ++this.count <= EARLY_REQUESTS ? EARLY_BODY_BYTES : LATER_BODY_BYTES;
    // Cut after masking, with a margin before it, so that no secret is left half shown.
    const text = this.secrets.redact(new TextDecoder().decode(body.bytes.subarray(0, most + 4096)));
    const masked = maskText(text, { judge: this.secrets.isCredentialInBody });
    return { body: masked.slice(0, most), bodyBytes: body.bytes.length };
  }

  /** A refusal is not data, and servers like to quote the credential that they refuse. */
  private keep({ status, bytes }: Reply): Spooled {
    if (status < 300 || 'path' in bytes || bytes.size > REDACTED_REPLY_BYTES) return this.spool.keep(bytes);
    const text = new TextDecoder().decode(bytes.buffer);
    const redacted = this.secrets.redact(text);
    return redacted === text ? this.spool.keep(bytes) : this.spool.keepText(redacted);
  }
}
