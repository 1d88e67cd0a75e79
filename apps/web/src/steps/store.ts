import type { StepDraft } from '@penstock/connectors';
import { catalog } from '@penstock/connectors';
import { isJsonObject, type NodeDocument } from '@penstock/model';
import { create } from 'zustand';
import { useDocument } from '../document/store.ts';
import { specOf } from '../schema/spec.ts';

/** The step that is open in the inspector, and whose rows the grid shows. */
export interface Picked {
  nodeId: string;
  place: number;
  /** Of a check that leaves rows out: those rows are shown. */
  faults?: boolean;
}

export const useSteps = create<{ picked?: Picked | undefined; showsSqlOf?: string | undefined }>(() => ({}));

useDocument.subscribe(({ key, selection }, before) => {
  const { picked } = useSteps.getState();
  if (picked && (key !== before.key || !selection.nodes.includes(picked.nodeId)))
    useSteps.setState({ picked: undefined });
});

export const usePicked = (nodeId: string): Picked | undefined =>
  useSteps(({ picked }) => (picked?.nodeId === nodeId ? picked : undefined));

export function hasSteps(node: NodeDocument | undefined): node is NodeDocument {
  const definition = catalog.find(node);
  return definition !== undefined && specOf(definition.schema).properties?.steps?.widget === 'steps';
}

/** What is no step at all stands as an empty one, so that places stay those of the model. */
export const stepsOf = (node: NodeDocument | undefined): StepDraft[] =>
  (Array.isArray(node?.steps) ? node.steps : []).map((step) => (isJsonObject(step) ? step : {}) as StepDraft);
