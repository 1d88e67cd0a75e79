import { STEPS } from '@penstock/connectors';
import { SquareFunction } from 'lucide-react';
import { useEffect } from 'react';
import { findNode } from '../document/nodes.ts';
import { selectedNode, useDocument } from '../document/store.ts';
import { revealField, useNavigation } from '../navigation/navigation.ts';
import { STEP_ICONS } from '../nodes/stepIcons.ts';
import { useShown } from '../runs/shown.ts';
import { addSteps } from './actions.ts';
import type { StepAction } from './gridActions.ts';
import { hasSteps, useSteps } from './store.ts';

let offeredByGrid: StepAction[] = [];

/** Lets the command palette offer these for as long as the grid does. */
export function useOfferedCommands(actions: StepAction[] = []): void {
  useEffect(() => {
    offeredByGrid = actions;
    return () => {
      offeredByGrid = [];
    };
  });
}

/** What the command palette can do to the rows of the selected node, or else of the one that is shown. */
export function useStepCommands(): StepAction[] {
  const { nodeId: shownId } = useShown();
  const node = useDocument((state) => selectedNode(state) ?? findNode(state.document, shownId));
  const isEditing = useNavigation(({ page }) => page === 'editor');
  if (!node || !isEditing) return [];
  const nodeId = node.id;
  const { picked } = useSteps.getState();
  const place = picked?.nodeId === nodeId ? picked.place + 1 : undefined;
  const showSql = () => {
    revealField({ nodeId, path: ['steps'] });
    useSteps.setState({ showsSqlOf: nodeId });
  };
  return [
    ...offeredByGrid,
    ...STEPS.map(({ step, title, description }) => ({
      label: `Add a step: ${title}`,
      detail: description,
      icon: STEP_ICONS[step],
      onSelect: () => addSteps(nodeId, [{ step }], { place, focus: [] }),
    })),
    ...(hasSteps(node) ? ['Show SQL', 'Convert to SQL'] : []).map((label) => ({
      label,
      icon: SquareFunction,
      onSelect: showSql,
    })),
  ];
}
