import { RunRefusedError } from '@penstock/engine';
import {
  codeOf,
  describeError,
  type ErrorDetails,
  InvalidError,
  InvalidModelError,
  messageOf,
  PenstockError,
} from '@penstock/model';
import type { Failure } from '@penstock/model/api';
import { ModelConflictError, ModelMissingError } from '@penstock/workspace';

export const STATUS_OF: Record<Failure['reason'], number> = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  running: 409,
  'would-double': 409,
  'too-large': 413,
  failed: 422,
  internal: 500,
  unavailable: 503,
};

export class Refusal extends PenstockError {
  constructor(
    readonly reason: Failure['reason'],
    message: string,
    details: ErrorDetails = {},
  ) {
    super(message, { code: reason, ...details });
  }
}

function reasonOf(error: PenstockError): Failure['reason'] {
  if (error instanceof Refusal || error instanceof RunRefusedError) return error.reason;
  if (error instanceof ModelMissingError) return 'not-found';
  if (error instanceof ModelConflictError) return 'conflict';
  return error instanceof InvalidError ? 'invalid' : 'failed';
}

/** Any error as the API words it. */
export function failureOf(error: unknown): Failure {
  if (error instanceof PenstockError) {
    const reason = reasonOf(error);
    const problems = error instanceof InvalidModelError ? error.problems : undefined;
    return { ...describeError(error), code: error.code === 'failed' ? reason : error.code, reason, problems };
  }
  return failureOf(refusalOf(error));
}

function refusalOf(error: unknown): Refusal {
  if (codeOf(error) === 'ENOSPC') {
    const message = "The workspace's disk is full. Free some space, and try again.";
    return new Refusal('unavailable', message, { code: 'disk-full' });
  }
  // Express marks the faults that it finds in a request with their status.
  const status = error instanceof Error && 'status' in error ? Number(error.status) : 500;
  if (status === 413) return new Refusal('too-large', 'The request is larger than the largest model may be.');
  if (status < 500) return new Refusal(status === 404 ? 'not-found' : 'invalid', messageOf(error));
  return new Refusal('internal', `The server failed: ${messageOf(error)}`);
}
