import { hashParts, keyAmong } from '@penstock/engine/runtime';
import { type Fix, formatCount, type JsonObject, PenstockError, quoted, quoteList, shorten } from '@penstock/model';
import { keyHashes, type Page } from '@penstock/tables';
import type { Totals } from '../evidence/totals.ts';
import { contentOf, HashSet, keyOfRow } from './keys.ts';
import type { PagerSettings } from './pager.ts';
import { ignoring } from './remedies.ts';

/** The places of the rows of a page that stay out of the table. */
export type Dropped = readonly number[] | 'all';

/** A page of a pass, which is read again only once something seems to have moved. */
export interface Kept {
  open(): Promise<Page>;
  /** The rows that were left out as an overlap. */
  overlap: readonly number[];
}

export type Verdict =
  | { is: 'again' }
  /** `hasOwnRepeats`: the key repeats in the source itself. */
  | { is: 'settled'; hasOwnRepeats: boolean }
  /** The source kept growing, and these rows of all passes are each row once. */
  | { is: 'merged'; rows: number; total: number; dropped: Dropped[] }
  | { is: 'incomplete'; why: string; fixes: Fix[]; dropped?: Dropped[] | undefined };

interface Repeats {
  /** The same for two passes in which the same rows repeat in the same places. */
  signature: string;
  example: string;
  isAcrossPages: boolean;
  hasEqualRows: boolean;
  /** Two different rows of one page share it, so the column is no key. */
  isNoKey: boolean;
}

const MOST_PASSES = 3;
export const NO_KEY: Fix = { label: 'Rows have no key', set: { key: [] } };
export const READ_ONLY: Fix = { label: 'Set Read-only', set: { readOnly: true } };

/** Notices that rows have moved between the pages of one first request, and says what to do about it. */
export class DriftDetector {
  /** Empty where rows have none. */
  key: readonly string[] | undefined;
  private readonly passes: Kept[][] = [[]];
  private seen = new HashSet();
  /** The hashes that came twice in this pass. */
  private readonly suspects = new Set<number>();
  /** A key inside a nested value is not in the staged cells, so every row has to be parsed. */
  private isNested = false;
  private earlier: Repeats | undefined;
  private lastTotal: number | undefined;
  private hasFallen = false;
  private isKeyStated = false;

  constructor(
    private readonly settings: PagerSettings & { carry?: Record<string, string> | undefined },
    private readonly mayRead: boolean,
  ) {}

  /** A key may have come twice in this pass. */
  get isSuspected(): boolean {
    return this.isNested || this.suspects.size > 0;
  }

  get readings(): number {
    return this.passes.length;
  }

  /** `isEnvelope`: the page's one row wraps the real ones, so its id is the same on every page. */
  async watch(page: Page, kept: Kept, isEnvelope: boolean): Promise<void> {
    this.passes.at(-1)?.push(kept);
    const part = await page.part();
    if (part.rowCount === 0) return;
    const columns = part.columns.map(({ name }) => name);
    this.key ??= isEnvelope ? [] : this.keyAmong(columns);
    const { key } = this;
    if (key.length === 0) return;
    this.isNested ||= key.some((name) => name.includes('.') && !columns.includes(name));
    if (this.isNested) return;
    const hashes = await keyHashes(part, key);
    for (const place of kept.overlap) hashes[place] = 0;
    for (const hash of hashes) if (hash !== 0 && !this.seen.add(hash)) this.suspects.add(hash);
  }

  /** At the end of a pass. `totals` are left out where a change in them moves no row. `isCut` by a limit. */
  async judge(totals: Totals | undefined, isCut: boolean): Promise<Verdict> {
    const repeats = this.isSuspected ? await this.repeats() : undefined;
    const hasChanged = totals?.hasChanged ?? false;
    this.hasFallen ||= !!totals?.hasFallen || (totals?.first ?? Number.POSITIVE_INFINITY) < (this.lastTotal ?? 0);
    this.lastTotal = totals?.stated?.count;
    // The first rows of a list that only grows at its end are the same whatever its total.
    if (!repeats && (!hasChanged || (isCut && !totals?.hasFallen && this.key?.length)))
      return { is: 'settled', hasOwnRepeats: false };
    const isOwn =
      repeats &&
      (!repeats.isAcrossPages || repeats.signature === this.earlier?.signature || (repeats.isNoKey && !this.mayRead));
    if (isOwn && !hasChanged) return this.withOwn(repeats);
    const what = repeats ? `${repeats.example} came twice` : 'the total changed';
    if (!this.mayRead) {
      const why = `rows moved between pages (${what}), so some may be missing. Set readOnly if the request only reads, and its pages are then read again`;
      return { is: 'incomplete', why, fixes: repeats ? [READ_ONLY, NO_KEY] : [READ_ONLY] };
    }
    if (this.passes.length === MOST_PASSES) return this.unsettled(what, repeats, isCut ? undefined : totals);
    this.earlier = repeats;
    this.passes.push([]);
    this.seen = new HashSet();
    this.suspects.clear();
    return { is: 'again' };
  }

  private keyAmong(columns: string[]): readonly string[] {
    const { key, filter, carry = {} } = this.settings;
    const isColumn = (name: string): boolean => columns.some((column) => `${name}.`.startsWith(`${column}.`));
    // A carried column is the same in all rows of one first request.
    const stated = key?.filter((name) => isColumn(name) || !(name in carry));
    const missing = stated?.find((name) => !isColumn(name));
    this.isKeyStated = stated !== undefined && (missing === undefined || filter === undefined);
    if (missing === undefined) return keyAmong(columns, stated);
    if (filter !== undefined) return keyAmong(columns, undefined);
    if (stated?.some(isColumn)) return stated;
    throw new PenstockError(`The rows have no column "${missing}". Set key to some of ${quoteList(columns)}.`, {
      field: 'key',
    });
  }

  private async *rowsOf(
    kept: Kept,
    onlySuspects = false,
  ): AsyncGenerator<{ place: number; key: string | undefined; row: JsonObject }> {
    const { key = [], suspects } = this;
    const page = await kept.open();
    const hashes = onlySuspects ? await keyHashes(await page.part(), key) : undefined;
    if (hashes && !hashes.some((hash) => suspects.has(hash))) return;
    const overlap = new Set(kept.overlap);
    for (const [place, row] of (await page.rows()).entries())
      if (!overlap.has(place) && (!hashes || suspects.has(hashes[place] ?? 0)))
        yield { place, key: keyOfRow(row, key), row };
  }

  private async repeats(): Promise<Repeats | undefined> {
    const latest = new Map<string, { page: number; content: string }>();
    let found: Repeats | undefined;
    for (const [page, kept] of (this.passes.at(-1) ?? []).entries()) {
      for await (const { place, key, row } of this.rowsOf(kept, !this.isNested)) {
        if (key === undefined) continue;
        const [before, content] = [latest.get(key), hashParts(contentOf(row))];
        latest.set(key, { page, content });
        if (!before) continue;
        const example = quoted(`${this.key?.join(', ')} ${shorten(key.replaceAll('\t', ', '), 80)}`);
        found ??= { signature: '', example, isAcrossPages: false, hasEqualRows: false, isNoKey: false };
        found.signature = hashParts(found.signature, page, place, before.content, content);
        found.isAcrossPages ||= before.page !== page;
        found.hasEqualRows ||= before.content === content;
        found.isNoKey ||= before.page === page && before.content !== content && !this.isKeyStated;
      }
    }
    return found;
  }

  private withOwn({ example, hasEqualRows, isNoKey }: Repeats): Verdict {
    if (isNoKey || (!this.isKeyStated && !hasEqualRows)) return { is: 'settled', hasOwnRepeats: true };
    const why = `${example} comes twice at each reading, so the server's order may hide other rows. Sort by a unique column, or set key to the columns that identify a row, or to [] if rows may repeat`;
    return { is: 'incomplete', why, fixes: [NO_KEY] };
  }

  private async unsettled(what: string, repeats: Repeats | undefined, totals: Totals | undefined): Promise<Verdict> {
    const moved = `rows moved between pages in each of ${MOST_PASSES} readings (${what}), so some may be missing`;
    const advice = 'Sort by a column that never changes, oldest first, or use paging by a cursor or field';
    const canMerge = this.key?.length && !repeats?.isNoKey && this.settings.filter === undefined;
    // A total that is only an estimate changes though no row does.
    const fixes =
      totals?.stated && !totals.isDeclared && !repeats ? [ignoring(totals.stated.path, this.settings.paging)] : [];
    if (!canMerge) {
      const hint = this.settings.filter === undefined ? '; with key set, each row is kept once' : '';
      return { is: 'incomplete', why: `${moved} or doubled. ${advice}${hint}`, fixes };
    }
    const { rows, dropped } = await this.merge();
    const total = totals?.first;
    if (total !== undefined && !this.hasFallen && rows >= total) return { is: 'merged', rows, total, dropped };
    const came = total === undefined ? '' : `: ${formatCount(rows)} of ${formatCount(total)} came`;
    return { is: 'incomplete', why: `${moved}${rows < (total ?? 0) ? came : ''}. ${advice}`, fixes, dropped };
  }

  /** Each key once, as the latest pass that saw it gave it. */
  private async merge(): Promise<{ rows: number; dropped: Dropped[] }> {
    const seen = new Set<string>();
    const dropped: Dropped[][] = [];
    let rows = 0;
    for (const pass of this.passes.toReversed()) {
      const ofPass: Dropped[] = [];
      for (const kept of pass) {
        const places = [...kept.overlap];
        for await (const { place, key } of this.rowsOf(kept)) {
          if (key === undefined ? dropped.length > 0 : seen.has(key)) places.push(place);
          else rows++;
          if (key !== undefined) seen.add(key);
        }
        ofPass.push(places);
      }
      dropped.unshift(ofPass);
    }
    return { rows, dropped: dropped.flat() };
  }
}
