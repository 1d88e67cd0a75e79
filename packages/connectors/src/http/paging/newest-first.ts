import { compare, type Position, positionOrNone, type Scope } from '@penstock/engine/runtime';
import { type JsonObject, PenstockError, shorten, stringifyJson, valueAt } from '@penstock/model';

/** Tells when a list that starts with its newest rows has reached below the mark, and holds it to that order. */
export class NewestFirst {
  private readonly floor: Position | undefined;
  private previous: Position[] = [];

  constructor(
    private readonly field: string,
    private readonly scope: Scope,
  ) {
    this.floor = positionOrNone(scope.from, scope.scale);
  }

  get mayStop(): boolean {
    return this.floor !== undefined;
  }

  /** Whether no later page is needed. Where pages `mayShift`, new rows push some of the last page on to this one. */
  take(rows: JsonObject[], mayShift: boolean): boolean {
    const positions = rows.flatMap((row) => positionOrNone(valueAt(row, this.field), this.scope.scale) ?? []);
    const [first, last] = [positions[0], positions.at(-1)];
    if (!first || !last) return false;
    const hasShifted = mayShift && this.previous.some((position) => compare(position, last) >= 0);
    let before = hasShifted ? undefined : this.previous.at(-1);
    for (const position of positions) {
      if (before && compare(position, before) > 0) throw this.outOfOrder(before, position);
      before = position;
    }
    this.previous = positions;
    return this.floor !== undefined && compare(last, this.floor) < 0;
  }

  private outOfOrder(...positions: Position[]): PenstockError {
    const [older, newer] = positions.map(({ value }) => shorten(stringifyJson(value), 40));
    return new PenstockError(
      `The rows are not newest first: "${this.field}" is ${newer} after ${older}, so stopping at the mark would lose rows. Ask the server to sort by it, or remove incremental.newestFirst.`,
      { field: 'incremental', fixes: [{ label: 'Read all pages', set: { 'incremental.newestFirst': null } }] },
    );
  }
}
