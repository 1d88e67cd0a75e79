import { type JsonObject, textOf, valueAt } from '@penstock/model';

/**
 * Under `field` paging, rows that share a value may lie on both sides of a page's end, and a server that gives what
 * comes "after" that value never sends the rest of them. The way round is to go on from the value before it.
 */
export class Ties {
  /** The most rows that a page has had. */
  largest: number;
  private areShown = false;
  private includesValue = false;
  private hasLeftOut = false;
  /** The value that the last page ended with, where the next page goes on from it and that page may have been full. */
  private crossed: string | undefined;

  /** With `knownSize`, ties are known and the server leaves out the value that it is given. */
  constructor(
    private readonly field: string,
    private readonly knownSize?: number,
  ) {
    this.largest = knownSize ?? 0;
  }

  get mayHaveLostRows(): boolean {
    return (this.areShown || this.knownSize !== undefined) && this.hasLeftOut && !this.includesValue;
  }

  get canStepBack(): boolean {
    return this.knownSize === undefined;
  }

  /** Gives the row to go on from. `isShort` says that the page is known not to be full. */
  take(rows: JsonObject[], isShort: boolean): JsonObject | undefined {
    const values = rows.map((row) => textOf(valueAt(row, this.field) ?? null));
    if (this.crossed !== undefined) {
      if (values[0] === this.crossed) this.includesValue = true;
      else this.hasLeftOut = true;
    }
    this.areShown ||= values.some((value, place) => value === values[place - 1] && value !== 'null');
    const isFull = !isShort && rows.length >= this.largest;
    this.largest = Math.max(this.largest, rows.length);
    const before = isFull && !this.canStepBack ? values.findLastIndex((value) => value !== values.at(-1)) : -1;
    this.crossed = isFull && before < 0 ? values.at(-1) : undefined;
    return rows.at(before);
  }
}
