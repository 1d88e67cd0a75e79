import type { Bytes, Header, PlannedHeader, RateLimit } from '@penstock/model';

export interface RequestBody {
  bytes: Uint8Array;
  /** The Content-Type to add, unless a header sets one. */
  contentType: string;
}

export interface HttpRequest {
  method: string;
  /** Absolute. Its query is sent byte for byte. It may have `user:password@` and a `#fragment`. */
  url: string;
  /** The modeller's, resolved and enabled. Ignored ones may be among them. */
  headers: Header[];
  body?: RequestBody;
  /** For a next-page link: the first request's URL. No credentials go to another origin than this one. */
  firstUrl?: string;
  /** For a next-page link: the URL of the page that gave it, if that is not `firstUrl`. */
  from?: string;
}

export interface Reply {
  status: number;
  /** Names in lower case, repeats joined by a comma, without Set-Cookie. */
  headers: Record<string, string>;
  /** After redirects, with the request's `#fragment` and without the connection's auth. */
  url: string;
  /** With its content coding undone. A large one is a file in the spool folder, which the caller then owns. */
  bytes: Bytes;
  /** A redirect or link left the origin. */
  crossOrigin: boolean;
}

/** What was sent, with its secrets masked. */
export interface Trace {
  method: string;
  url: string;
  headers: PlannedHeader[];
  startedAt: string;
  milliseconds: number;
  /** Why each earlier try was repeated. */
  retries: string[];
}

export interface Exchange {
  reply: Reply;
  trace: Trace;
}

export interface Policy {
  timeoutSeconds: number;
  retries: number;
  idempotent: boolean;
  maxResponseBytes: number;
  rateLimit?: RateLimit;
  spoolDir: string;
}

export interface Wait {
  reason: string;
  until: Date;
}

export interface SendOptions {
  signal?: AbortSignal;
  /** In place of the policy's, for a request of another method. */
  idempotent?: boolean | undefined;
  retryIf?(reply: Reply): Promise<boolean>;
  /** Whether a status outside 2xx is an answer, to be given back and never retried. */
  accepts?(status: number): boolean;
  /** A 202 says that the answer is not ready, and is asked again as a 429 is. */
  waitsOn202?: boolean;
  /** The server moves a cursor with each try that it takes up, so only one that it turned away is repeated. */
  movesCursor?: boolean;
  /** Awaited after all waits, just before each try goes out. What it throws passes through. */
  beforeSend?(): void | Promise<void>;
  /** Called just before every request on the wire, each redirect too. What it throws passes through. */
  onHop?(): void;
  /** A challenge is a step of Digest auth, and no failure. */
  onRetry?(retry: Wait & { tookNoEffect: boolean; isChallenge: boolean }): void;
  /** Told of pauses and rate-limit waits of over a second. */
  onWait?(wait: Wait): void;
}

/** The requests of one node, which share its pause and its rate limit. */
export interface Channel {
  /** Gives any 2xx. Throws RequestFailure once retries are spent, and the signal's reason on an abort. */
  send(request: HttpRequest, options?: SendOptions): Promise<Exchange>;
  /** What would be sent. It sends nothing and fetches no token. */
  describe(request: HttpRequest): Trace;
}

/** A text that all processes using a connection share. */
export interface SharedText {
  read(): Promise<string | undefined>;
  write(text: string): Promise<void>;
  /** Runs `work` while no other process does. */
  lock<T>(work: () => Promise<T>): Promise<T>;
}

export interface SharedState {
  /** Tokens and cookies: encrypted, and on the disk by the time a write returns. */
  grant(id: string): SharedText;
  /** When recent requests went out. */
  window: SharedText;
}
