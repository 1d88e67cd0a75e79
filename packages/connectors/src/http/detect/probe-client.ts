import { type Channel, encodeBody, type HttpClient, type Reply, RequestFailure } from '@penstock/http';
import { LIMITS, PenstockError } from '@penstock/model';
import { type Draft, identityOf } from '../requests/draft.ts';

export const MOST_REQUESTS = 16;
const LONGEST_WAIT_MS = 15_000;
const POLICY = { timeoutSeconds: 30, maxResponseBytes: LIMITS.responseBytes };

export interface ProbeOptions {
  /** How often the same request has been sent before, where each gives the next page. */
  turn?: number;
  /** A 500 is likely the answer to its parameters, and not worth a retry. */
  mayBreak?: boolean;
}

export class OutOfRequests extends PenstockError {
  constructor() {
    super(
      `The source could not be read within the limit of ${MOST_REQUESTS} requests, redirects and retries included.`,
    );
  }
}

/** Sends detection's requests: each only once, and no more than the limit in all. */
export class ProbeClient {
  requests = 0;
  /** A request failed in a way that says nothing about what it asked. */
  metTrouble = false;
  private isStopped = false;
  private readonly answers = new Map<string, Reply | RequestFailure>();
  private readonly channels: Record<'reading' | 'guessing' | 'writing', Channel>;

  constructor(
    client: HttpClient,
    spoolDir: string,
    private readonly signal: AbortSignal | undefined,
    private readonly most: number,
  ) {
    this.channels = {
      reading: client.channel({ ...POLICY, spoolDir, retries: 2, idempotent: true }),
      guessing: client.channel({ ...POLICY, spoolDir, retries: 2, idempotent: false }),
      writing: client.channel({ ...POLICY, spoolDir, retries: 0, idempotent: false }),
    };
  }

  get left(): number {
    return this.isStopped ? 0 : this.most - this.requests;
  }

  async ask(request: Draft, { turn = 0, mayBreak = false }: ProbeOptions = {}): Promise<Reply | RequestFailure> {
    const identity = identityOf(request) + (turn || '');
    const answer = this.answers.get(identity) ?? (await this.send(request, mayBreak));
    this.answers.set(identity, answer);
    return answer;
  }

  knows(request: Draft): boolean {
    return this.answers.has(identityOf(request));
  }

  /** For a request whose reply came at the end of a redirect. */
  remember(request: Draft, reply: Reply): void {
    this.answers.set(identityOf(request), reply);
  }

  private async send(request: Draft, mayBreak: boolean): Promise<Reply | RequestFailure> {
    if (this.left === 0) throw new OutOfRequests();
    // Someone is waiting for the result, so a long pause ends the probing.
    const tooLong = new AbortController();
    const onWait = ({ reason, until }: { reason: string; until: Date }): void => {
      if (until.getTime() - Date.now() <= LONGEST_WAIT_MS) return;
      this.isStopped = true;
      const asked = new PenstockError(
        `The server asks to wait until ${until.toISOString()} (${reason}). Try again then.`,
      );
      tooLong.abort(this.answers.size === 0 ? asked : new OutOfRequests());
    };
    const onHop = (): void => {
      if (this.left === 0) throw new OutOfRequests();
      this.requests++;
    };
    const signal = AbortSignal.any([tooLong.signal, ...(this.signal ? [this.signal] : [])]);
    const channel = this.channels[request.method !== 'GET' ? 'writing' : mayBreak ? 'guessing' : 'reading'];
    const body = request.body && (await encodeBody(request.body, request.headers));
    try {
      return (await channel.send({ ...request, body }, { signal, onHop, onWait, onRetry: onWait })).reply;
    } catch (error) {
      if (!(error instanceof RequestFailure)) throw error;
      this.metTrouble ||= error.retryable && !mayBreak;
      return error;
    }
  }
}

export async function unlessOutOfRequests<T>(probing: Promise<T>): Promise<T | undefined> {
  try {
    return await probing;
  } catch (error) {
    if (error instanceof OutOfRequests) return undefined;
    throw error;
  }
}
