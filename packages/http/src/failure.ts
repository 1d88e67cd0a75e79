import { type ErrorCode, type ErrorDetails, PenstockError } from '@penstock/model';
import type { Reply, Trace } from './types.ts';

interface FailureDetails extends Pick<ErrorDetails, 'code' | 'field' | 'request'> {
  trace: Trace;
  reply?: Reply;
  inDoubt: boolean;
  mayHaveActed: boolean;
  retryable: boolean;
}

/** A request that failed for good. Its message is masked. */
export class RequestFailure extends PenstockError {
  readonly trace: Trace;
  readonly reply: Reply | undefined;
  /** It is not idempotent, and may have taken effect. */
  readonly inDoubt: boolean;
  /** The server may have acted on one of its tries, whether or not it is idempotent. */
  readonly mayHaveActed: boolean;
  /** The kind of fault that may pass. */
  readonly retryable: boolean;

  constructor(message: string, details: FailureDetails) {
    super(message, details);
    this.trace = details.trace;
    this.reply = details.reply;
    this.inDoubt = details.inDoubt;
    this.mayHaveActed = details.mayHaveActed;
    this.retryable = details.retryable;
  }
}

interface FaultDetails {
  /** The server may have acted on the request. */
  mayHaveActed?: boolean;
  /** Another try may go better. */
  transient?: boolean;
  /** It has had its retries already, further down. */
  spent?: boolean;
  code?: ErrorCode;
  field?: string;
  reply?: Reply;
}

/** Why one try failed, worded to follow "GET url". The retry policy makes a RequestFailure of the last one. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly details: FaultDetails = {},
  ) {
    super(message);
  }
}
