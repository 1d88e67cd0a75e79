import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { listGeometry, range } from './scrolling.ts';

const SETTLE_MILLISECONDS = 60;

/**
 * The rows in view of a list of any length. The scroller holds a spacer of `height`, and in it a sticky window of
 * `windowHeight` whose rows are moved up by `shift`.
 */
export function useVirtualList(count: number, rowHeight: number, headHeight = 0, initialTop = 0) {
  const scroller = useRef<HTMLDivElement>(null);
  const [viewport, setViewport] = useState(0);
  const [wantedTop, setTop] = useState(initialTop);
  const geometry = listGeometry({ count, rowHeight, viewport });
  const top = geometry.clamp(wantedTop);
  const latest = useRef({ geometry, top });
  useLayoutEffect(() => {
    latest.current = { geometry, top };
  });

  const [scrollTo] = useState(() => (wanted: number) => {
    const { clamp, scale } = latest.current.geometry;
    latest.current.top = clamp(wanted);
    setTop(latest.current.top);
    if (scroller.current) scroller.current.scrollTop = latest.current.top / scale;
  });

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = () => setViewport(Math.max(0, element.clientHeight - headHeight));
    const onScroll = () => {
      const { geometry, top } = latest.current;
      // The echo of scrollTo, which knows the place more exactly than a scaled scroll bar does.
      if (geometry.scale > 1 && Math.abs(element.scrollTop - top / geometry.scale) <= 1) return;
      setTop(geometry.topAt(element.scrollTop));
    };
    // On a scaled list the browser's own wheel step would jump over rows.
    const onWheel = (event: WheelEvent) => {
      if (latest.current.geometry.scale === 1 || event.ctrlKey || event.shiftKey) return;
      event.preventDefault();
      element.scrollLeft += event.deltaX;
      scrollTo(latest.current.top + event.deltaY);
    };
    const observer = new ResizeObserver(measure);
    const listening = new AbortController();
    measure();
    observer.observe(element);
    element.addEventListener('scroll', onScroll, { signal: listening.signal });
    element.addEventListener('wheel', onWheel, { signal: listening.signal, passive: false });
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [headHeight, scrollTo]);

  const isMeasured = viewport > 0;
  useLayoutEffect(() => {
    if (isMeasured && latest.current.top > 0) scrollTo(latest.current.top);
  }, [isMeasured, scrollTo]);

  const { first, end } = geometry.rowsAt(top);
  return {
    scroller,
    top,
    rows: range(first, end),
    height: geometry.height + headHeight,
    windowHeight: Math.min(geometry.height, viewport) + headHeight,
    shift: top - first * rowHeight,
    pageRows: Math.max(1, Math.floor(viewport / rowHeight)),
    scrollTo,
    reveal: (row: number) => scrollTo(geometry.topShowing(row, latest.current.top)),
  };
}

/** A value once it has stopped changing. */
export function useSettled<Value>(value: Value, milliseconds = SETTLE_MILLISECONDS): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}

/** The offsets of the blocks to load for these rows. It lags, so that dragging the scroll bar asks only where it rests. */
export function useBlockOffsets(rows: number[], count: number, size: number): number[] {
  const margin = size / 4;
  const first = Math.floor(Math.max(0, (rows[0] ?? 0) - margin) / size);
  const last = Math.floor(((rows.at(-1) ?? 0) + margin) / size);
  return range(Math.max(first, useSettled(first)), Math.min(last, useSettled(last)) + 1)
    .map((block) => block * size)
    .filter((offset) => offset < count);
}

/** The row that a key moves to, if it is one that moves. */
export function rowAfterKey(key: string, row: number, pageRows: number): number | undefined {
  const steps: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -pageRows, PageDown: pageRows };
  const step = steps[key];
  return step === undefined ? undefined : row + step;
}
