import { formatCount, plural } from '@penstock/model';
import type { Ground } from '../paging/endings.ts';

/** What shows that one first request gave all its rows. */
export interface Proved {
  ground: Ground;
  /** Before any filter. */
  rows: number;
  total: number | undefined;
  /** Whether its keys were compared, and none came twice. */
  isKeyed: boolean;
  /** How often its pages were read. */
  readings: number;
}

const ALONE: Record<Exclude<Ground, 'total'>, string> = {
  said: 'the server said that this was the last page',
  empty: 'read until a page had no rows',
  status: 'read until the server had no further page',
  repeat: 'read until the server repeated itself',
  lone: 'one reply, with no sign of more',
  unpaged: 'the first page only, as paging is off',
  mark: 'read back to the mark',
  limit: 'the first rows only, up to the limit',
};

const AMONG_MANY: Record<Ground, string> = {
  total: 'gave the stated total',
  said: 'ended where the server said',
  empty: 'ended at an empty page',
  status: 'ended at a status',
  repeat: 'ended at a repeated page',
  lone: 'had one reply with no sign of more',
  unpaged: 'had only the first page read',
  mark: 'went back to the mark',
  limit: 'stopped at the limit',
};

/** Words how far a collector's table is proved, over all of its first requests. */
export class Proof {
  private readonly grounds = new Map<Ground, number>();
  private requests = 0;
  private rows = 0;
  private total = 0;
  private isKeyed = true;
  private readings = 1;

  constructor(private readonly isWindowed = false) {}

  add({ ground, rows, total = 0, isKeyed, readings }: Proved): void {
    this.grounds.set(ground, (this.grounds.get(ground) ?? 0) + 1);
    this.requests++;
    this.rows += rows;
    this.total += total;
    this.isKeyed &&= isKeyed;
    this.readings = Math.max(this.readings, readings);
  }

  /** `kept` counts the table's rows, unless a filter or mark has narrowed it. `ignored` are the signs that were not heeded. */
  words(kept: number | undefined, ignored: readonly string[] = []): string | undefined {
    const { grounds, requests } = this;
    const [only, other] = grounds.keys();
    if (only === undefined) return undefined;
    const clauses: string[] = [];
    const all = plural(requests, this.isWindowed ? 'window' : 'request');
    if (only === 'total' && !other) {
      const over = requests > 1 ? ` over ${plural(requests, this.isWindowed ? 'window' : 'list')}` : '';
      clauses.push(
        `${formatCount(this.rows)} of ${formatCount(this.total)} stated${over}${kept === undefined ? ' before filtering' : ''}`,
      );
    } else if (requests === 1 && only !== 'total') {
      clauses.push(ALONE[only]);
    } else if (!other) {
      clauses.push(`each of ${all} ${AMONG_MANY[only]}`);
    } else {
      const shares = [...grounds].map(([ground, count]) => `${formatCount(count)} ${AMONG_MANY[ground]}`);
      clauses.push(`of ${all}, ${shares.join(', ')}`);
    }
    if (this.isWindowed && kept !== undefined && kept < this.rows)
      clauses.push(`less ${formatCount(this.rows - kept)} that two windows gave`);
    if (this.isKeyed && this.rows > 0) clauses.push(requests > 1 ? 'no key twice in any' : 'no key twice');
    if (this.readings > 1) clauses.push(`after ${this.readings} readings`);
    if (ignored.length > 0) clauses.push(`ignoring ${ignored.join(', ')}`);
    return clauses.join(', ');
  }
}
