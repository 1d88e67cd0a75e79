import { messageOf } from '@penstock/model';
import type { SyncProposal } from '@penstock/model/api';
import { create } from 'zustand';
import { api } from '../api/client.ts';
import { resolvedNodes } from '../document/nodes.ts';
import { currentDocument, edit } from '../document/store.ts';
import { patched } from '../document/values.ts';
import { OWN_ZONE } from '../form/timeZones.ts';
import { runningDocument } from '../navigation/environment.ts';
import { revealNodes } from '../navigation/navigation.ts';
import { firstChoices, type SyncChoices, withSync } from './plan.ts';

export interface Proposed {
  step: 'proposed';
  nodeId: string;
  proposal: SyncProposal;
  choices: SyncChoices;
}

type Stage =
  | { step: 'probing'; nodeId: string; probing: AbortController }
  | { step: 'failed'; nodeId: string; error: string }
  | Proposed
  | { step: 'schedule'; table: string; otherNodes: string[] };

/** The steps of "Keep in a database". */
export const useKeep = create<{ stage: Stage | undefined }>(() => ({ stage: undefined }));

const show = (stage: Stage | undefined): void => useKeep.setState({ stage });

export function closeKeep(): void {
  const { stage } = useKeep.getState();
  if (stage?.step === 'probing') stage.probing.abort();
  show(undefined);
}

export async function proposeKeeping(nodeId: string): Promise<void> {
  const whole = runningDocument();
  const node = resolvedNodes(whole).find(({ id }) => id === nodeId);
  if (!node) return;
  const probing = new AbortController();
  show({ step: 'probing', nodeId, probing });
  try {
    const document = { penstock: whole.penstock, params: whole.params, nodes: [node] };
    const proposal = await api('proposeSync', { body: { document } }, probing);
    show({ step: 'proposed', nodeId, proposal, choices: firstChoices(whole, node, proposal) });
  } catch (error) {
    if (!probing.signal.aborted) show({ step: 'failed', nodeId, error: messageOf(error) });
  }
}

export const choose = (stage: Proposed, changes: Partial<SyncChoices>): void =>
  show({ ...stage, choices: { ...stage.choices, ...changes } });

export function accept({ nodeId, proposal, choices }: Proposed): void {
  const { document, exporterId } = withSync(currentDocument(), nodeId, proposal, choices);
  edit(() => document, { nodes: [exporterId] });
  revealNodes([nodeId, exporterId]);
  const otherNodes = document.nodes.map(({ id }) => id).filter((id) => id !== nodeId && id !== exporterId);
  show(document.schedule ? undefined : { step: 'schedule', table: choices.table, otherNodes });
}

export function scheduleAt(cron: string): void {
  edit((document) => patched(document, { schedule: { cron, timezone: OWN_ZONE } }));
  closeKeep();
}
