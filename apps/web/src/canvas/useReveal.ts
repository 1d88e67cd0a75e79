import { getNodesBounds, getViewportForBounds, useReactFlow, useViewportStore } from '@xyflow/react';
import { useEffect } from 'react';
import { ORIGIN, placed } from '../document/layout.ts';
import { NODE_SIZE } from '../document/nodes.ts';
import { currentDocument } from '../document/store.ts';
import { useNavigation } from '../navigation/navigation.ts';

export const MIN_ZOOM = 0.1;
// The tools and the minimap lie along the bottom.
const FURNITURE = 80;
export const FIT = { maxZoom: 1, padding: { x: '28px', top: '28px', bottom: `${FURNITURE}px` } } as const;
const READABLE_ZOOM = 0.62;
const MARGIN = 8;

function boundsOf(ids: readonly string[]) {
  const nodes = placed(currentDocument()).nodes.filter(({ id }) => ids.length === 0 || ids.includes(id));
  return getNodesBounds(nodes.map(({ id, position = ORIGIN }) => ({ id, position, data: {}, ...NODE_SIZE })));
}

/** Brings the nodes that were asked for into view, with all the others where they can still be read. */
export function useReveal(): void {
  const wanted = useNavigation((state) => state.nodes);
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  useEffect(() => {
    if (!wanted || !width || !height) return;
    useNavigation.setState({ nodes: undefined });
    const bounds = boundsOf(wanted);
    const { x, y, zoom } = flow.getViewport();
    const [left, top] = [bounds.x * zoom + x, bounds.y * zoom + y];
    const isInView =
      left >= MARGIN &&
      top >= MARGIN &&
      left + bounds.width * zoom <= width - MARGIN &&
      top + bounds.height * zoom <= height - FURNITURE;
    if (bounds.width === 0 || (wanted.length > 0 && isInView && zoom >= READABLE_ZOOM / 2)) return;
    const fit = (what: typeof bounds, most: number) =>
      getViewportForBounds(what, width, height, MIN_ZOOM, most, FIT.padding);
    const whole = fit(boundsOf([]), FIT.maxZoom);
    const viewport =
      wanted.length === 0 || whole.zoom >= READABLE_ZOOM ? whole : fit(bounds, Math.max(zoom, READABLE_ZOOM));
    void flow.setViewport(viewport, { duration: matchMedia('(prefers-reduced-motion)').matches ? 0 : 200 });
  }, [wanted, flow, width, height]);
}
