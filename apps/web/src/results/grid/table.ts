import type { Column, JsonObject } from '@penstock/model';
import type { ColumnProfile, View } from '@penstock/model/api';
import { keepPreviousData, useQueries, useQuery } from '@tanstack/react-query';
import { apiQuery } from '../../api/queries.ts';
import type { GridActions } from '../../steps/gridActions.ts';
import type { StepPart } from '../../steps/reports.ts';
import { useBlockOffsets } from '../useVirtualList.ts';

/** A table on the server, and how it is looked at. */
export interface GridSource {
  run: string;
  node: string;
  /** The node's id in the model, which it may have got after the run. */
  nodeNow: string;
  /** Where the rows are those after a step of the node, or those that fail its check. */
  part: StepPart | undefined;
  columns: Column[];
  /** The most rows to ask for at once. */
  mostRows: number;
  view: View;
  onView(view: View): void;
  /** The steps that the rows invite. Missing where they can take none. */
  actions: GridActions | undefined;
}

export interface GridRow {
  /** Its place in the table, whatever the view. */
  index: number;
  values: JsonObject;
}

const BLOCK = { cells: 20_000, least: 20 };
// A table never changes, but a long scroll must not keep all of it in memory.
const CACHING = { staleTime: Number.POSITIVE_INFINITY, gcTime: 30_000 };

const blockSize = ({ columns, mostRows }: GridSource): number =>
  Math.min(mostRows, Math.max(BLOCK.least, Math.floor(BLOCK.cells / columns.length)));

function blockQuery(source: GridSource, offset: number) {
  const { run, node, part, view } = source;
  return {
    ...apiQuery('getRows', { params: { run, node }, query: { ...view, ...part, offset, limit: blockSize(source) } }),
    ...CACHING,
  };
}

/** The first rows of the view, with its counts. The last answer stands in until the next is there. */
export const useFirstBlock = (source: GridSource) =>
  useQuery({ ...blockQuery(source, 0), placeholderData: keepPreviousData });

/** Keeps the first rows of other tables at hand, so that the grid can turn to one at once. */
export function usePreloaded(sources: GridSource[]): void {
  useQueries({
    queries: sources.map((source) => ({ ...blockQuery(source, 0), retry: false, notifyOnChangeProps: [] })),
  });
}

/** Loads the rows at these places of the view, and the one at `kept`, which may be out of sight. */
export function useRows(source: GridSource, places: number[], kept: number) {
  const size = blockSize(source);
  const { data: first, isPlaceholderData } = useFirstBlock(source);
  // A new view is about to go to its top, so the place that was scrolled to is not worth a query.
  const total = isPlaceholderData ? 0 : (first?.total ?? 0);
  const wanted = [...useBlockOffsets(places, total, size), ...useBlockOffsets([kept], total, size)];
  const offsets = [...new Set(wanted)].filter((offset) => offset > 0);
  const blocks = useQueries({ queries: offsets.map((offset) => blockQuery(source, offset)) });
  const rowAt = (place: number): GridRow | undefined => {
    const block = place < size ? first : blocks[offsets.indexOf(place - (place % size))]?.data;
    const [index, values] = [block?.indexes[place % size], block?.rows[place % size]];
    return index === undefined || !values ? undefined : { index, values };
  };
  return { rowAt, failed: blocks.find(({ error }) => error) };
}

export function useProfile({ run, node, part, columns }: GridSource, column: string): ColumnProfile | undefined {
  const query = apiQuery('profileColumn', { params: { run, node }, query: { column, ...part } });
  // The heads of the last table stand in while the next one loads, which may lack some of them.
  const enabled = columns.some(({ name }) => name === column);
  return useQuery({ ...query, enabled, staleTime: CACHING.staleTime }).data;
}
