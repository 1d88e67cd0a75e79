import { createHash } from 'node:crypto';
import { stringifyJson } from '@penstock/model';

export const hashParts = (...parts: unknown[]): string =>
  createHash('sha256').update(stringifyJson(parts)).digest('base64url').slice(0, 22);
