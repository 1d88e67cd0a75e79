import type { Fix } from './report.ts';

export interface ErrorDetails {
  /** The setting that would fix it, so that the editor can point there. */
  field?: string;
  /** Edits of the node that would get past it. */
  fixes?: Fix[] | undefined;
  cause?: unknown;
}

/** A failure worded for the modeller: what came, and what to change. It is shown without a stack trace. */
export class PenstockError extends Error {
  readonly field: string | undefined;
  readonly fixes: Fix[] | undefined;

  constructor(message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.field = details.field;
    this.fixes = details.fixes;
  }
}

/** The model or command is at fault, and nothing was sent. */
export class InvalidError extends PenstockError {}

export function messageOf(error: unknown): string {
  if (typeof error === 'object' && error !== null && 'message' in error) return String(error.message);
  return String(error);
}

/** The `code` of a system or library error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : undefined;
}

/** As `messageOf`, but with the remedy for a full disk, which can strike any write. */
export function explain(error: unknown): string {
  const isFull = ['ENOSPC', 'EDQUOT'].includes(codeOf(error) ?? '');
  return isFull ? 'The disk is full. Free some space, then continue with --resume.' : messageOf(error);
}
