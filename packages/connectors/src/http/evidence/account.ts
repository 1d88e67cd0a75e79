import { formatCount, type Json, plural, textOf, valueAt } from '@penstock/model';
import type { Paging } from '../settings/paging.ts';
import { countOf, flagOf } from './envelope.ts';
import {
  describe,
  type Evidence,
  isUrl,
  noEvidence,
  type Pointer,
  type ReplyFacts,
  type Statement,
  type Total,
} from './evidence.ts';
import { isUsualPageSize } from './page-sizes.ts';
import { Totals } from './totals.ts';

/** Something that says that rows are missing. */
export interface Sign {
  kind: 'total' | 'pages' | 'more' | 'next' | 'range' | 'full' | 'partial';
  /** Such as `has_more is true`. */
  said: string;
  /** Left out where the modeller's own setting found it, so that it cannot be ignored. */
  statement?: Statement | undefined;
}

/** How paging came to its end. */
export interface Ended {
  /** A request went past the last page, so whatever that page pointed to has been tried. */
  isFollowed: boolean;
  /** Whether the last request carried this very value. */
  wasSent(value: Json): boolean;
  /** The page size that the request asks for, if it does. */
  askedSize(): number | undefined;
}

const BACKWARDS = /prev|before|start_?cursor/i;
const isNumeric = (value: Json): boolean => /^\d+$/.test(textOf(value));

/** Weighs what the pages of one first request have said against the rows that they gave. */
export class Account {
  readonly totals = new Totals();
  /** Before any filter. */
  rows = 0;
  pages = 0;
  /** Of the last page. */
  evidence: Evidence = noEvidence();
  /** What the last page has at `hasMorePath`. */
  saysMore: boolean | undefined;
  /** What the last page has where paging looks for the next: undefined for nothing, not even null. */
  pointed: Json | undefined;
  private size = 0;
  private pagesWithRows = 0;
  private pageCount: Evidence['pageCount'];
  private partial: Statement | undefined;
  /** The rows that `start` passes over on purpose. */
  private skipped = 0;

  constructor(
    private readonly paging: Paging,
    private readonly warn: (message: string) => void,
  ) {}

  get hasTotal(): boolean {
    return this.pages > 0 && this.totals.isReachedBy(this.rows + this.skippedOfTotal);
  }

  get matchesTotal(): boolean {
    return this.totals.matches(this.rows + this.skippedOfTotal);
  }

  /** The last page said in so many words that it is the last. */
  get saysLast(): boolean {
    return this.saysMore === false || (this.saysMore === undefined && !this.isBackwards && !!this.evidence.last);
  }

  get hasPartialPage(): boolean {
    return this.partial !== undefined;
  }

  /** A source that gains or loses rows under a cursor gives no less for it, and each of its totals was true once. */
  isShort(isPositional: boolean): boolean {
    const { stated, lowest, hasChanged } = this.totals;
    if (!stated) return false;
    if (stated.kind === 'estimate') return this.pages === 1 && stated.count > this.rows && this.isFull(undefined);
    const due = !isPositional && hasChanged ? (lowest ?? stated.count) : stated.count;
    return this.rows + this.skippedOfTotal < due;
  }

  /** `repeated` of the page's `size` rows had come before. */
  note(reply: ReplyFacts, evidence: Evidence, size: number, repeated: number): void {
    const { paging } = this;
    const isFirst = ++this.pages === 1;
    const start = 'start' in paging ? (paging.start ?? 0) : 0;
    if (isFirst && start > 1) this.skipped = paging.type === 'page' ? (start - 1) * size : start;
    const declared = this.declaredTotal(reply, evidence);
    const total = declared ?? evidence.total;
    // Many servers count along with the rows, and so state 0 on a page without any.
    if (total && (size > 0 || isFirst) && (declared || !this.totals.isDeclared))
      this.totals.note(total, declared !== undefined, this.rows, size - repeated);
    this.rows += size - repeated;
    this.size = size;
    this.pagesWithRows += Number(size > 0);
    this.evidence = evidence;
    this.pageCount = evidence.pageCount ?? this.pageCount;
    this.partial ??= evidence.partial[0];
    this.saysMore = this.declaredFlag(reply);
    const header = 'header' in paging ? paging.header : undefined;
    const path = 'path' in paging ? paging.path : undefined;
    if (header !== undefined) this.pointed = reply.headers[header.toLowerCase()];
    else this.pointed = path === undefined ? undefined : valueAt(reply.document ?? null, path);
  }

  /** The weightiest sign that stands once paging has ended. */
  sign(ended: Ended, isPositional: boolean): Sign | undefined {
    const { stated, isDeclared } = this.totals;
    const more = this.hasTotal || this.paging.type === 'none' ? undefined : this.signOfMore(ended);
    // A way to the rest is of more use than its size.
    if ((more?.kind === 'next' || this.saysMore) && more && !isDeclared) return more;
    if (stated && this.isShort(isPositional)) {
      const rows = `${plural(this.rows, 'row')} of the ${formatCount(stated.count)} that the server stated`;
      return isDeclared
        ? { kind: 'total', said: `only ${rows} came` }
        : { kind: 'total', said: `${describe(stated)}, and ${plural(this.rows, 'row')} came`, statement: stated };
    }
    return more ?? (this.partial && signOf('partial', this.partial));
  }

  private get skippedOfTotal(): number {
    return this.totals.isDeclared ? 0 : this.skipped;
  }

  /** Paging towards the start of a list leaves a next page behind it all the way. */
  private get isBackwards(): boolean {
    const { paging } = this;
    return BACKWARDS.test(`${'path' in paging ? paging.path : ''} ${paging.hasMorePath}`);
  }

  private signOfMore(ended: Ended): Sign | undefined {
    const { evidence, paging, size, saysMore } = this;
    if (saysMore) return { kind: 'more', said: `${paging.hasMorePath} was true` };
    const heedsNext = saysMore === undefined && !this.isBackwards;
    const pointer = heedsNext && !evidence.last && evidence.next.find((next) => this.pointsOn(next, ended));
    if (pointer) return signOf('next', pointer);
    const [flag] = heedsNext ? evidence.more : [];
    if (flag) return signOf('more', flag);
    if (this.pageCount && this.pageCount.count > this.pagesReached) {
      const isSizeOfPage = this.pageCount.count === size && this.matchesTotal;
      if (!isSizeOfPage) return signOf('pages', this.pageCount);
    }
    if (this.saysLast) return undefined;
    if (evidence.range && size > 0 && !ended.isFollowed && !this.matchesTotal && this.pointed === undefined)
      return { kind: 'range', said: 'the server answered 206 and stated no total', statement: evidence.range };
    const isGuarded = paging.type === 'link' && this.pages === 1;
    if (isGuarded && (size === paging.pageSize || (paging.guard && isUsualPageSize(size)))) {
      const what = size === paging.pageSize ? 'as many as were asked for' : 'a usual size for a page';
      return { kind: 'full', said: `it has exactly ${plural(size, 'row')}, ${what}` };
    }
    return undefined;
  }

  private get pagesReached(): number {
    const { paging, evidence, size, pages, pagesWithRows } = this;
    const stated = size > 0 ? (evidence.page?.count ?? 0) : 0;
    if (paging.type === 'offset' && this.skipped > 0) return Number.POSITIVE_INFINITY;
    if (paging.type === 'page') return Math.max(1, stated, Math.max(0, (paging.start ?? 0) - 1) + pagesWithRows);
    return Math.max(1, stated, paging.type === 'offset' ? pagesWithRows : pages);
  }

  private pointsOn({ value, strength }: Pointer, { isFollowed, wasSent, askedSize }: Ended): boolean {
    const { paging, size, pointed } = this;
    if (isFollowed || wasSent(value)) return false;
    const isCounter = isNumeric(value) || isUrl(value);
    // A server that counts may offer the next number for ever.
    const isShort = size < (this.evidence.pageSize?.count ?? 0);
    if (isCounter && this.matchesTotal && (isShort || isNumeric(value))) return false;
    if (countOf(value) !== undefined && countOf(value) === this.evidence.page?.count) return false;
    if (strength === 'firm' && size === 0 && paging.type !== 'link' && !('path' in paging)) return !isCounter;
    if (strength === 'firm') return pointed === undefined || !isNumeric(value);
    if (this.pages > 1 || size === 0 || pointed !== undefined || this.matchesTotal) return false;
    if (isShort) return false;
    if (paging.type === 'cursor') return true;
    return strength === 'loose' || this.isFull(askedSize());
  }

  private isFull(askedSize: number | undefined): boolean {
    return isUsualPageSize(this.size) || this.size === (this.evidence.pageSize?.count ?? askedSize);
  }

  private declaredFlag({ document }: ReplyFacts): boolean | undefined {
    const { hasMorePath } = this.paging;
    if (hasMorePath === undefined) return undefined;
    const value = valueAt(document ?? null, hasMorePath);
    if (value === undefined && this.pages === 1)
      this.warn(`The first reply has nothing at paging.hasMorePath "${hasMorePath}".`);
    return value === undefined || value === null ? undefined : (flagOf(value) ?? textOf(value) !== '0');
  }

  private declaredTotal({ document, headers }: ReplyFacts, evidence: Evidence): Total | undefined {
    const { totalPath, totalHeader } = this.paging;
    const path = totalPath ?? totalHeader?.toLowerCase();
    if (path === undefined) return undefined;
    const inHeader = totalPath === undefined;
    const value = (inHeader ? headers[path] : valueAt(document ?? null, path)) ?? null;
    // The part after a slash is the total of a Content-Range.
    const count = countOf(/(?:^|\/)\s*(\d+)\s*$/.exec(textOf(value))?.[1]);
    if (count !== undefined) {
      const relation = inHeader ? undefined : valueAt(document ?? null, path.replace(/[^.]*$/, 'relation'));
      const isBound = relation === 'gte' || (evidence.total?.path === path && evidence.total.kind === 'lowerBound');
      return { path, inHeader, value, count, kind: isBound ? 'lowerBound' : 'exact' };
    }
    if (this.pages === 1)
      this.warn(
        `The first reply states no total at "${totalPath ?? totalHeader}", so its rows cannot be checked against one.`,
      );
    return undefined;
  }
}

const signOf = (kind: Sign['kind'], statement: Statement): Sign => ({ kind, said: describe(statement), statement });
