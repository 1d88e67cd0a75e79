import type { WindowRange } from '@penstock/model/calendar';
import { millisecondsOf } from './position.ts';
import type { Scope } from './run-marks.ts';

/** Where the first window starts: at the earliest place from which a destination needs rows. */
export function windowStart(range: WindowRange, scope: Scope | undefined): number {
  if (!scope || scope.standings.size === 0) return range.start;
  const starts = [...scope.standings.values()].map(({ from, mark }) => {
    if (from === null) return range.start;
    const instant = millisecondsOf(scope.scale.positionOf(from));
    // A start such as today-7d may have passed the mark while no run was made, and must leave no gap behind it.
    return range.isRolling && mark.value !== null ? instant : Math.max(instant, range.start);
  });
  return Math.min(...starts);
}
