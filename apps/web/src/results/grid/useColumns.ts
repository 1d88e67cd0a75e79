import type { Column, JsonObject } from '@penstock/model';
import type { RowWindow } from '@penstock/model/api';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useMemo } from 'react';
import { cellOf, cellText } from './cells.tsx';

const MEASURED_ROWS = 30;
const WIDTH = { least: 128, most: 340, besideValue: 34, besideName: 92 };
const ruler = document.createElement('canvas').getContext('2d');

/** Digits are measured as zeros, since the grid may set them all that wide. */
const widthOf = (text: string): number => ruler?.measureText(text.slice(0, 80).replace(/\d/g, '0')).width ?? 0;

function widthFor(column: Column, rows: JsonObject[]): number {
  const values = rows.map((row) => widthOf(cellText(cellOf(row, column.name), column)) + WIDTH.besideValue);
  return Math.ceil(Math.min(WIDTH.most, Math.max(WIDTH.least, widthOf(column.name) + WIDTH.besideName, ...values)));
}

/** The columns in view, each as wide as its first rows need. They start after the row numbers, at `start`. */
export function useColumns(
  { columns, rows }: RowWindow,
  scroller: RefObject<HTMLElement | null>,
  start: number,
  initialOffset = 0,
) {
  const signature = JSON.stringify(columns);
  // Widths must not jump when the same columns are sorted or filtered.
  const sizing = useMemo(() => {
    if (ruler) ruler.font = `12.5px ${getComputedStyle(document.body).fontFamily}`;
    const widths = columns.map((column) => widthFor(column, rows.slice(0, MEASURED_ROWS)));
    return {
      estimateSize: (index: number) => widths[index] ?? 0,
      getItemKey: (index: number) => columns[index]?.name ?? index,
    };
  }, [signature]);
  const virtualizer = useVirtualizer({
    ...sizing,
    horizontal: true,
    initialOffset,
    count: columns.length,
    getScrollElement: () => scroller.current,
    paddingStart: start,
    scrollPaddingStart: start,
    overscan: 2,
  });
  const inView = virtualizer.getVirtualItems().flatMap(({ index, start: left, size }) => {
    const column = columns[index];
    return column ? [{ index, column, size, style: { left, width: size } }] : [];
  });
  return { virtualizer, inView };
}
