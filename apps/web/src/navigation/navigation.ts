import type { FieldPath } from '@penstock/model';
import { create } from 'zustand';
import type { Point } from '../document/nodes.ts';
import { select } from '../document/store.ts';

/** What the command palette is open for. */
export type Picking =
  | { for: 'command' }
  | { for: 'model' }
  | { for: 'node'; from?: string; position?: Point }
  | { for: 'target'; from: string };

interface NavigationState {
  page: 'editor' | 'connections' | 'overview';
  view: 'canvas' | 'json';
  /** The inspector's tab, where what is selected has one of that name. */
  tab: string;
  /** A field of what is selected, which the inspector is to show and focus. */
  field: FieldPath | undefined;
  /** Nodes that the canvas is to bring into view; none means all. */
  nodes: readonly string[] | undefined;
  picking: Picking | undefined;
  showsShortcuts: boolean;
}

export const useNavigation = create<NavigationState>(() => ({
  page: 'editor',
  view: 'canvas',
  tab: '',
  field: undefined,
  nodes: undefined,
  picking: undefined,
  showsShortcuts: false,
}));

export const showPage = (page: NavigationState['page']): void => useNavigation.setState({ page });
export const revealNodes = (nodes: readonly string[]): void => useNavigation.setState({ nodes });
export const pick = (picking: Picking | undefined): void => useNavigation.setState({ picking });

const PANES = ['.top-bar', '.palette', '.canvas, .json-view', '.inspector', '.results-pane'];

export function focusNextPane(): void {
  const panes = PANES.flatMap((selector) => document.querySelector(selector) ?? []);
  const next = panes[(panes.findIndex((pane) => pane.contains(document.activeElement)) + 1) % panes.length];
  const preferred = [
    '.selected[tabindex]',
    '.react-flow__node',
    '[role=tab][aria-selected=true]',
    'button, input, [contenteditable]',
  ];
  preferred
    .map((selector) => next?.querySelector<HTMLElement>(selector))
    .find(Boolean)
    ?.focus();
}

/** Selects a node, a pipe or else the model, and focuses one of its fields. */
export function revealField({
  nodeId,
  pipeIndex,
  path,
}: {
  nodeId?: string;
  pipeIndex?: number;
  path: FieldPath;
}): void {
  select({ nodes: nodeId === undefined ? [] : [nodeId], pipes: pipeIndex === undefined ? [] : [pipeIndex] });
  useNavigation.setState({ page: 'editor', field: path });
  if (nodeId !== undefined) revealNodes([nodeId]);
}
