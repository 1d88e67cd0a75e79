import type { View } from '@penstock/model/api';

/** Where a grid was scrolled to, in the view that it then had. */
export interface GridPlace {
  viewText: string;
  top: number;
  left: number;
  active: { row: number; column: number };
  showsDetail: boolean;
}

/** How a node's rows were last looked at. It outlasts the grid, which only the open tab and node have. */
export interface GridMemory {
  view: View;
  search: string;
  place?: GridPlace;
}

const memories = new Map<string, GridMemory>();

export function gridMemoryOf(nodeId: string): GridMemory {
  const memory = memories.get(nodeId) ?? { view: {}, search: '' };
  memories.set(nodeId, memory);
  return memory;
}

export const forgetGrids = (): void => memories.clear();
