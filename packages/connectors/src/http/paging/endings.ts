import { type Fix, formatCount, maskUrl, PenstockError, shorten, stringifyJson } from '@penstock/model';
import type { Draft } from '../requests/draft.ts';
import type { Paging } from '../settings/paging.ts';

/** What shows that no row is left, the strongest first. */
export type Ground = 'total' | 'said' | 'empty' | 'status' | 'repeat' | 'lone' | 'unpaged' | 'mark' | 'limit';

export interface Ending {
  why: string;
  ground: Ground;
  /** Rows may be missing, which makes the table incomplete. */
  inDoubt?: boolean;
  /** What to do about that, in a sentence. */
  remedy?: string | undefined;
  fixes?: Fix[];
}

export const AT_LIMIT: Ending = { why: 'the limit was reached', ground: 'limit' };
export const AT_MARK: Ending = { why: 'a page reached below the mark', ground: 'mark' };

export const LAST_PAGE: Record<Paging['type'], string> = {
  link: 'the last reply had no next link',
  'next-url': 'the last reply had no next URL',
  cursor: 'the last reply had no cursor',
  expression: 'the expression gave no next request',
  none: 'paging is off',
  page: 'a page had no rows',
  offset: 'a page had no rows',
  field: 'a page had no rows',
};

export function loopError({ url, body }: Draft): PenstockError {
  const request = `${maskUrl(url)}${body && 'json' in body ? ` with ${shorten(stringifyJson(body.json))}` : ''}`;
  return new PenstockError(
    `Paging came back to ${request}, which was already asked for, and would repeat rows for ever. Check where paging reads its next link or cursor, or set paging.hasMorePath; if the server moves the cursor itself, set paging.scroll.`,
    { field: 'paging' },
  );
}

export function samePageError(paging: Paging): PenstockError {
  const sent =
    'param' in paging && paging.param !== undefined ? `paging.param "${paging.param}"` : 'what $page.value sets';
  const mayCountFromOne = paging.type === 'page' && !paging.start;
  return new PenstockError(
    `The second page has the same rows as the first. Check that the server knows ${sent}, and paging.start (many count from 1); if this is all there is, set paging.totalPath, or paging to none.`,
    {
      field: 'paging',
      fixes: mayCountFromOne ? [{ label: 'Count pages from 1', set: { 'paging.start': 1 } }] : undefined,
    },
  );
}

export function tooManyPages({ maxPages }: Paging): PenstockError {
  return new PenstockError(
    `There are more pages than paging.maxPages (${formatCount(maxPages)}). Raise it, or set limit to keep only the first rows.`,
    { field: 'paging' },
  );
}

export const wentBack = (field: string): Ending => ({
  why: `a page repeated rows from before the last row's "${field}", so paging does not move on through the list`,
  ground: 'repeat',
  inDoubt: true,
  remedy: 'Sort the list by paging.field, in the direction in which paging.param goes on.',
});
