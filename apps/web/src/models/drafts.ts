import { isJsonObject, type Json, type ModelDocument, parseJson, stringifyJson } from '@penstock/model';
import { isDrawable } from '../document/shape.ts';
import type { Slip } from '../document/slips.ts';

/** Edits that the server does not have yet, kept in the browser. */
export interface Draft {
  /** The revision that they were made on. */
  revision: string;
  /** The hash of the last version that was sent and not answered, which the server may have saved. */
  sent?: string;
  /** False where the document is saved, and only the slips are not. */
  isEdited: boolean;
  /** When it was last changed, in milliseconds; 0 if that is not known. */
  at: number;
  slips: Slip[];
  document: ModelDocument;
}

const DRAFT_VERSION = 2;

export const formatDraft = (draft: Draft): string => stringifyJson({ version: DRAFT_VERSION, ...draft });

const isSlip = (slip: Json): slip is Json & Slip =>
  isJsonObject(slip) &&
  Array.isArray(slip.path) &&
  typeof slip.text === 'string' &&
  typeof slip.error === 'string' &&
  (slip.base === undefined || isDrawable(slip.base));

/** Nothing for a draft that this release cannot read. Version 1 had only the revision, the hash and the document. */
export function parseDraft(text: string): Draft | undefined {
  try {
    const stored = parseJson(text);
    if (!isJsonObject(stored) || (stored.version !== 1 && stored.version !== DRAFT_VERSION)) return undefined;
    const { revision, sent, isEdited, at, slips = [], document } = stored;
    if (typeof revision !== 'string' || !isDrawable(document) || !Array.isArray(slips) || !slips.every(isSlip))
      return undefined;
    return {
      revision,
      sent: typeof sent === 'string' ? sent : undefined,
      isEdited: isEdited !== false,
      at: typeof at === 'number' ? at : 0,
      slips,
      document,
    };
  } catch {
    return undefined;
  }
}
