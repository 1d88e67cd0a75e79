import { keyAmong } from '@penstock/engine/runtime';
import { type JsonObject, PenstockError, textOf, valueAt } from '@penstock/model';
import { firstRowOf, keyHashes, type Page } from '@penstock/tables';
import { contentOf, keyOfRow } from './keys.ts';
import type { PagerSettings } from './pager.ts';

/** A server that reads a value as "from" rather than "after" starts each page with rows already taken. */
export class Overlap {
  /** The last page's final rows, which share its last value of the field, and how often each came. */
  private boundary = new Map<string, number>();
  private previous: Page | undefined;
  /** A row of the last page for each value of the field but its last. */
  private passed = new Map<string, JsonObject>();

  constructor(private readonly settings: PagerSettings) {}

  /** Under `field` paging, whether the page has a row that lay before the value that it was to go on from. */
  goesBack(rows: JsonObject[], field: string): boolean {
    const key = keyAmong(Object.keys(rows[0] ?? {}), this.settings.key);
    const identityOf = (row: JsonObject): string => keyOfRow(row, key) ?? contentOf(row);
    const valueIn = (row: JsonObject): string => textOf(valueAt(row, field) ?? null);
    const { passed } = this;
    this.passed = new Map(rows.map((row) => [valueIn(row), row]));
    this.passed.delete(valueIn(rows.at(-1) ?? {}));
    return rows.some((row) => {
      const earlier = passed.get(valueIn(row));
      return earlier !== undefined && identityOf(earlier) === identityOf(row);
    });
  }

  /** Under `field` paging, the places of the rows that came with the page before. */
  byField(rows: JsonObject[], field: string): number[] {
    const key = keyAmong(Object.keys(rows[0] ?? {}), this.settings.key);
    const valueIn = (row: JsonObject | undefined): string => textOf(valueAt(row ?? {}, field) ?? null);
    // By its key where it has one, since a counter or a signed link may have changed meanwhile.
    const identityOf = (row: JsonObject): string => valueIn(row) + (keyOfRow(row, key) ?? contentOf(row));
    const earlier = this.boundary;
    const places: number[] = [];
    let left = [...earlier.values()].reduce((sum, times) => sum + times, 0);
    const [first, last] = [valueIn(rows[0]), valueIn(rows.at(-1))];
    // Rows that share a value may come in another order this time.
    for (const [place, row] of rows.entries()) {
      if (left === 0 || valueIn(row) !== first) break;
      const times = earlier.get(identityOf(row));
      if (!times) continue;
      earlier.set(identityOf(row), times - 1);
      places.push(place);
      left--;
    }
    this.boundary = new Map();
    for (const row of rows.slice(rows.findLastIndex((each) => valueIn(each) !== last) + 1))
      this.boundary.set(identityOf(row), (this.boundary.get(identityOf(row)) ?? 0) + 1);
    if (places.length > 0 && this.settings.filter !== undefined) {
      throw new PenstockError(
        'Each page starts with rows of the page before, which cannot be told apart after a filter. Remove filter, and filter in a SQL node.',
        { field: 'filter' },
      );
    }
    return places;
  }

  /** Under a link or cursor, the places of the first rows, where they have a key and equal rows of the page before. */
  async leading(page: Page): Promise<number[]> {
    const { previous, settings } = this;
    this.previous = page;
    if (!previous || settings.filter !== undefined) return [];
    const [part, before] = [await page.part(), await previous.part()];
    const key = keyAmong(
      part.columns.map(({ name }) => name),
      settings.key,
    );
    const [first = 0] = await keyHashes(firstRowOf(part), key);
    if (first === 0 || !(await keyHashes(before, key)).includes(first)) return [];
    const earlier = new Set((await previous.rows()).map(contentOf));
    const rows = await page.rows();
    const count = rows.findIndex((row) => !earlier.has(contentOf(row)));
    return Array.from({ length: count < 0 ? rows.length : count }, (_, place) => place);
  }
}
