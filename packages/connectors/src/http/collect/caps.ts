import { formatCount } from '@penstock/model';
import { READ_ONLY } from '../paging/drift.ts';
import type { Ending } from '../paging/endings.ts';
import type { Pager } from '../paging/pager.ts';
import type { Cap, RequestWindow } from './windows.ts';

/** Tells when the pages of a window have hit the most rows that the server gives for one request. */
export class CapDetector {
  private readonly canHalve: boolean;

  constructor(
    private readonly window: RequestWindow,
    /** The same rows may be asked for again. */
    private readonly mayRepeat: boolean,
  ) {
    this.canHalve = mayRepeat && window.range.halves(window) !== undefined;
  }

  /** A half that states more rows than its whole gave will hit the same cap, so its later pages are not worth reading. */
  foresee({ account, pages }: Pager): Cap | undefined {
    const [known, stated] = [this.window.cap, account.totals.stated];
    if (!this.canHalve || !known || pages !== 1 || !stated || stated.kind === 'estimate') return undefined;
    const isOver = known.total !== undefined && known.rows > 0 && stated.count > Math.max(known.rows, account.rows);
    return isOver ? { ...known, total: stated.count } : undefined;
  }

  /** Once paging has ended, by itself or as a later page was refused. */
  detect(pager: Pager, ending: Ending | 'refused'): Cap | undefined {
    const { account, isPositional } = pager;
    const isShort = account.isShort(isPositional);
    if (ending !== 'refused' && !(ending.inDoubt && (isShort || ending.ground === 'status'))) return undefined;
    // A cap is the same in every window. A refusal that comes sooner in a half is how the server ends a list.
    const known = this.window.cap;
    if (!isShort && isPositional && known?.isRefusal && account.rows < known.rows) return undefined;
    const { stated } = account.totals;
    const total = isShort && stated?.kind !== 'lowerBound' ? stated?.count : undefined;
    return { rows: account.rows, total, isRefusal: ending === 'refused', isHalved: this.canHalve };
  }

  /** For a window that is not halved. */
  endingAt({ rows, total }: Cap): Ending {
    const of = total === undefined ? 'and refused the next page' : `of the ${formatCount(total)} that it stated`;
    const doubt = { why: `the server gave ${formatCount(rows)} rows ${of}`, ground: 'status', inDoubt: true } as const;
    if (!this.mayRepeat) {
      const remedy = 'Set readOnly if the request only reads, and the window is then halved until all rows come.';
      return { ...doubt, remedy, fixes: [READ_ONLY] };
    }
    const remedy = 'The window cannot be halved. Give window.format a finer unit, or narrow the request with a filter';
    return {
      ...doubt,
      remedy: total === undefined ? `${remedy}; if that refusal ends every list, add it to paging.endStatus.` : remedy,
    };
  }
}
