import * as z from 'zod';
import type { Fix } from './report.ts';

/** What a program may decide by. A released code keeps its meaning; a message may be reworded at any time. */
export const ERROR_CODES = {
  failed: 'Any failure that has no code of its own.',
  invalid: 'The model, command or call is at fault, and nothing was sent.',
  unauthorized: 'The call lacks the access token.',
  forbidden: 'The call comes from an origin or host that the server does not answer.',
  'not-found': 'The model, run or other thing that the call names does not exist.',
  conflict: 'It has changed since it was read, or its state does not allow this.',
  running: 'The model is already running.',
  'would-double': 'A new run would send rows again that the last one delivered.',
  'too-large': 'A call, a reply or an unpacked file is over its size limit.',
  unavailable: 'The server is stopping, or cannot reach its queue.',
  internal: 'A fault in Penstock.',
  'not-stored': 'A preview that may not fetch needs a reply that no earlier preview has.',
  'disk-full': 'The disk is full.',
  'request-failed': 'A request got no usable reply.',
  'error-status': 'The server answered with a status that is no success.',
  'retry-asked': 'The reply still met `retryIf` at the last try.',
  'reply-rejected': 'A reply with a status of success fails `check`, or reports an error itself.',
  'rows-not-found': 'The rows are not where `rootPath` says.',
  'bad-encoding': 'The text is not in the encoding that it is read in.',
  'archive-entry': 'It is not clear which files of an archive to read.',
  'no-connection': 'There is no connection of that name.',
  'needs-grant': 'A connection has no consent, or its refresh token was refused.',
  'no-file': 'There is no such file in the files folder.',
  'outside-files': 'The path leaves the files folder.',
  'run-damaged': 'What a run stored is lost or damaged, so it cannot be resumed.',
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

export const errorSchema = z.object({
  message: z.string().describe('The cause and the remedy, in words.'),
  code: z
    .enum(Object.keys(ERROR_CODES) as ErrorCode[])
    .optional()
    .describe('What went wrong, for a program to decide by. Reports of older versions lack it.'),
  field: z.string().optional().describe('The setting that would fix it.'),
  remedy: z.string().optional().describe("The part of the message that is in the command's terms."),
  request: z.string().optional().describe('The part of the message that names the request.'),
});

export type ErrorReport = z.output<typeof errorSchema>;

export interface ErrorDetails {
  code?: ErrorCode | undefined;
  /** The setting that would fix it, so that the editor can point there. */
  field?: string;
  /** Advice in the command's terms, which ends the message. Another front end has its own for the code. */
  remedy?: string | undefined;
  /** The part of the message that names the request. */
  request?: string | undefined;
  /** Edits of the node that would get past it. */
  fixes?: Fix[] | undefined;
  cause?: unknown;
}

/** A failure worded for the modeller: what came, and what to change. It is shown without a stack trace. */
export class PenstockError extends Error {
  readonly code: ErrorCode;
  readonly field: string | undefined;
  readonly remedy: string | undefined;
  readonly request: string | undefined;
  readonly fixes: Fix[] | undefined;

  constructor(message: string, details: ErrorDetails = {}) {
    const { remedy = '', cause } = details;
    // An error that passes another on has the remedy in its message already.
    super(message.includes(remedy) ? message : `${message} ${remedy}`, { cause });
    this.code = details.code ?? 'failed';
    this.field = details.field;
    this.remedy = details.remedy;
    this.request = details.request;
    this.fixes = details.fixes;
  }
}

/** The model or command is at fault, and nothing was sent. */
export class InvalidError extends PenstockError {
  constructor(message: string, details: ErrorDetails = {}) {
    super(message, { ...details, code: details.code ?? 'invalid' });
  }
}

export function messageOf(error: unknown): string {
  if (typeof error === 'object' && error !== null && 'message' in error) return String(error.message);
  return String(error);
}

/** The `code` of a system or library error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  if (error instanceof PenstockError) return undefined;
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : undefined;
}

export const hasCode = (error: unknown, ...codes: ErrorCode[]): error is PenstockError =>
  error instanceof PenstockError && codes.includes(error.code);

/** Any error as one of ours. A full disk, which can strike any write, gets its remedy. */
export function asPenstockError(error: unknown): PenstockError {
  if (error instanceof PenstockError) return error;
  return ['ENOSPC', 'EDQUOT'].includes(codeOf(error) ?? '')
    ? new PenstockError('The disk is full.', {
        code: 'disk-full',
        remedy: 'Free some space, then continue with --resume.',
      })
    : new PenstockError(messageOf(error), { cause: error });
}

export const explain = (error: unknown): string => asPenstockError(error).message;

/** What reports and the API tell of an error. */
export function describeError(error: unknown, redact = (text: string) => text): ErrorReport {
  const { message, code, field, remedy, request } = asPenstockError(error);
  return {
    message: redact(message),
    code,
    field,
    remedy: remedy && redact(remedy),
    request: request && redact(request),
  };
}
