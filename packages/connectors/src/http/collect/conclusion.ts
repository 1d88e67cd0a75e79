import { type DriftDetector, READ_ONLY, type Verdict } from '../paging/drift.ts';
import { AT_MARK, type Ending } from '../paging/endings.ts';
import type { Pager } from '../paging/pager.ts';
import type { HttpCollector } from '../settings/nodes.ts';
import { isReadOnly } from '../settings/request.ts';
import type { Step } from './collect.ts';

interface LastPass {
  pager: Pager;
  drift: DriftDetector;
  /** On rows that moved between pages, where those were watched for. */
  verdict: Verdict | undefined;
  reached: Ending;
}

/** How the paging of a first request has ended, once moved rows and ties are weighed too. */
export function conclusionOf(
  node: HttpCollector,
  { pager, drift, verdict, reached }: LastPass,
): NonNullable<Step['paging']> {
  const { account } = pager;
  let [ending, rows, total] = [reached, account.rows, reached === AT_MARK ? undefined : pager.total];
  if (verdict?.is === 'incomplete') {
    ending = { ...ending, why: verdict.why, remedy: undefined, inDoubt: true, fixes: verdict.fixes };
  } else if (verdict?.is === 'merged') {
    ({ rows, total } = verdict);
    if (!account.hasPartialPage) ending = { why: 'the source kept growing, and all stated rows came', ground: 'total' };
  } else if (!ending.inDoubt && pager.ties?.mayHaveLostRows && !account.matchesTotal) {
    ending = { ...ending, ...tiesDoubt(node), inDoubt: true };
  }
  const isKeyed =
    !!drift.key?.length && (verdict?.is === 'merged' || (verdict?.is === 'settled' && !verdict.hasOwnRepeats));
  return { ending, rows, total, isKeyed, readings: drift.readings };
}

function tiesDoubt(node: HttpCollector): Pick<Ending, 'why' | 'remedy' | 'fixes'> {
  const why =
    'rows share a value of paging.field, and some that had the value at the end of a full page may be missing';
  const remedy = 'Page by a column that is unique, or with a parameter that includes its value';
  if (isReadOnly(node)) return { why, remedy: `${remedy}, or ask for larger pages.` };
  return { why, remedy: `${remedy}, or set readOnly if the request only reads.`, fixes: [READ_ONLY] };
}
