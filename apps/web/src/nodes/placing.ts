import { catalog } from '@penstock/connectors';
import type { ModelDocument, NodeDocument } from '@penstock/model';
import { ORIGIN } from '../document/layout.ts';
import { NODE_SIZE, type Point, rightOf } from '../document/nodes.ts';
import { sourceColumn } from '../start/adding.ts';

const MOST_ROOM = 160;

/** The free height under each node, down to the next one. */
export function roomsBelow(nodes: readonly NodeDocument[]): number[] {
  const places = nodes.map(({ position = ORIGIN }) => position);
  return places.map(({ x, y }) => {
    const below = places.filter((other) => other.y > y && Math.abs(other.x - x) < NODE_SIZE.width);
    return Math.min(MOST_ROOM, ...below.map((other) => other.y - y - NODE_SIZE.height));
  });
}

/**
 * Where a node would best go that is added after `last`, or below that place if it is taken. Sources stand one under
 * another: side by side, the pipe of the first would run behind the second.
 */
export function placeFor(document: ModelDocument, type: string, last: NodeDocument | undefined, isFed: boolean): Point {
  if (!last?.position) return ORIGIN;
  const { role } = catalog.of({ type });
  if (!isFed && role === 'source') return sourceColumn(document);
  if (isFed || catalog.of(last).role !== 'destination') return rightOf(last.position);
  // After a destination, another one goes below it, and anything else starts a new line.
  return role === 'destination' ? last.position : sourceColumn(document);
}
