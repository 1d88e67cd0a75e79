import { isJsonObject } from '@penstock/model';
import type { Page } from '@penstock/tables';
import { envelopeOf } from './envelope.ts';
import { evidenceOf, type Total } from './evidence.ts';
import { sumsOf } from './inside-rows.ts';
import { isUsualPageSize } from './page-sizes.ts';

/** The totals that the pages of one first request have stated. */
export class Totals {
  /** The highest. */
  stated: Total | undefined;
  /** Whether the modeller said where it is. */
  isDeclared = false;
  first: number | undefined;
  lowest: number | undefined;
  hasFallen = false;
  hasChanged = false;
  private previous: Total | undefined;
  /** It has exceeded a page, and so does not count that page alone. */
  private isOfAllPages = false;

  /** `before` rows came before this page of `size`. */
  note(total: Total, isDeclared: boolean, before: number, size: number): void {
    const { first, previous } = this;
    this.isDeclared = isDeclared;
    if (total.kind === 'estimate' && before > 0) return;
    if (!this.stated || total.count > this.stated.count) this.stated = total;
    this.isOfAllPages ||= total.count > size || total.path === 'content-range';
    // Some count the rows of this page, and some those that are left.
    const countsAll = total.count >= before + size && !(before > 0 && total.count + before === first);
    if (!countsAll || !canProve(total) || (previous && previous.path !== total.path)) return;
    this.first ??= total.count;
    this.lowest = Math.min(this.lowest ?? total.count, total.count);
    this.hasChanged ||= total.count !== this.first;
    this.hasFallen ||= total.count < (previous?.count ?? 0);
    this.previous = total;
  }

  /** Whether so many rows are all, so surely that no other sign counts and the server may refuse a further page. */
  isReachedBy(rows: number): boolean {
    const { stated } = this;
    if (!stated || !canProve(stated)) return false;
    if (this.isDeclared) return rows >= stated.count;
    // A search that stops at 1,000 or 10,000 often stops counting there too.
    return this.isOfAllPages && rows === stated.count && !(rows >= 1000 && isUsualPageSize(rows));
  }

  /** Whether so many rows are all that the source had at the last page, though it had more or fewer before. */
  isLatest(rows: number): boolean {
    return this.hasChanged && rows >= (this.previous?.count ?? Number.POSITIVE_INFINITY);
  }

  /** Whether so many rows are what the server stated. */
  matches(rows: number): boolean {
    const { stated } = this;
    if (!stated || !canProve(stated)) return false;
    return rows === stated.count && (this.isDeclared || this.isOfAllPages || stated.kind !== 'count');
  }

  /** Forgets a total that turns out to add up something else than rows. Reads the pages again, so only for an alarm. */
  async dismissIfSum(pages: AsyncIterable<Page> | Iterable<Page>, rootPath: string | undefined): Promise<void> {
    const { stated } = this;
    if (!stated || this.isDeclared || stated.inHeader || !canProve(stated)) return;
    const ofAll = new Map<string, number>();
    const includes = (sums: Map<string, number>, total: number | undefined): boolean =>
      [...sums.values()].some((sum) => total !== undefined && Math.abs(sum - total) < 0.005);
    let isSumOfEach = true;
    let rowCount = 0;
    for await (const page of pages) {
      const document = await page.envelope();
      const { total, wrapped } = evidenceOf(
        { status: 200, headers: {}, document, isXml: page.format === 'xml' },
        rootPath,
      );
      const rows = wrapped ?? (await page.rows());
      const sums = sumsOf(rows, stated.kind !== 'bare');
      const holder = envelopeOf(document, rootPath).holders.findLast(({ isOneOfMany }) => !isOneOfMany);
      for (const [key, list] of Object.entries(holder?.object ?? {})) {
        if (!Array.isArray(list) || !isJsonObject(list[0])) continue;
        sums.set(`#${key}`, list.length).set('#', (sums.get('#') ?? 0) + list.length);
      }
      rowCount += rows.length;
      if (rows.length > 0 && total) isSumOfEach &&= includes(sums, total.count);
      for (const [name, sum] of sums) ofAll.set(name, (ofAll.get(name) ?? 0) + sum);
    }
    // A sum that equals the number of rows is as much a count of them.
    const isSumOfAll = stated.count !== rowCount && includes(ofAll, stated.count);
    if ((isSumOfEach && rowCount > 0) || isSumOfAll) Object.assign(this, new Totals());
  }
}

const canProve = ({ kind }: Total): boolean => kind !== 'lowerBound' && kind !== 'estimate';
