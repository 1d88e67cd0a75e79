import { parseStep } from '@penstock/connectors';
import type { Shown } from '../runs/shown.ts';
import { type KeptTable, useStepResults } from './reports.ts';
import { hasSteps, usePicked } from './store.ts';

/** Rows from within a node's steps, which the grid shows in place of its result. */
export interface StepTable {
  table: KeptTable;
  place: number;
  /** The rows after the step; those that come to it, while it has none to give; or those that fail its check. */
  which: 'after' | 'before' | 'faults';
  /** The step has changed, and its new rows are on their way. */
  isOld: boolean;
}

export function useStepTable({ id, node, run, report: shown, isPast }: Shown): StepTable | undefined {
  const picked = usePicked(id);
  const { drafts, runId, report, current, failedAt, tableAfter, tableBefore } = useStepResults(id);
  const faultsOf = (ofRun: string, nodeId: string, step: number): StepTable => {
    const table = {
      runId: ofRun,
      nodeId,
      columns: (isPast ? shown : report)?.steps?.[step]?.faultColumns ?? [],
      part: { step, faults: true },
    };
    return { table, place: step, which: 'faults', isOld: false };
  };
  if (isPast)
    return shown.error && shown.steps?.at(-1)?.faults ? faultsOf(run.id, shown.id, shown.steps.length - 1) : undefined;
  if (!hasSteps(node)) return undefined;
  const unfinished = drafts.findIndex((draft) => !parseStep(draft));
  const stop = failedAt ?? (unfinished < 0 ? undefined : unfinished);
  const wanted = picked && picked.place < drafts.length ? picked.place : undefined;
  const place = stop !== undefined && (wanted ?? stop) >= stop ? stop : wanted;
  if (place === undefined) return undefined;
  if (runId && report && current[place]?.faults && (place === failedAt || picked?.faults))
    return faultsOf(runId, report.id, place);
  if (place === stop) {
    // A failure that nobody is mending is told in full.
    const table = wanted === undefined && failedAt !== undefined ? undefined : tableBefore(place);
    return table && { table, place, which: 'before', isOld: false };
  }
  if (
    place === drafts.length - 1 &&
    shown.status === 'done' &&
    current.length === drafts.length &&
    report?.steps?.length === drafts.length
  )
    return undefined;
  const table = tableAfter(place) ?? (place < current.length ? undefined : tableBefore(place));
  return table && { table, place, which: 'after', isOld: place >= current.length };
}
