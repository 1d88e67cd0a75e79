import { fill, type ModelNode, runValues, textOf, valueAt } from '@penstock/model';
import type { WindowRange } from '@penstock/model/calendar';
import type { RunContext } from '../run/context.ts';

/** A node's `window` as it stands in this run. The calendar is loaded only for a node that has one. */
export async function windowRangeOf(
  { window }: ModelNode,
  { id, startedAt, params }: Pick<RunContext, 'id' | 'startedAt' | 'params'>,
): Promise<WindowRange | undefined> {
  if (!window) return undefined;
  const { WindowRange } = await import('@penstock/model/calendar');
  return new WindowRange(window, startedAt.getTime(), (template) =>
    fill(template, ({ source, attribute }) =>
      textOf(valueAt(source === 'run' ? runValues(id, startedAt) : params, attribute) ?? ''),
    ),
  );
}
