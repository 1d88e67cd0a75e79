import { catalog } from '@penstock/connectors';
import {
  hasIncrementalInput,
  isActingCollector,
  isActive,
  isDriven,
  isIncremental,
  isJsonObject,
  type Model,
  type ModelNode,
  type NodeDocument,
  type NodeReport,
  nodesAbove,
  type RunReport,
  writeOf,
} from '@penstock/model';
import type { RunRequest } from '@penstock/model/api';

/** What a node would do a second time. */
export interface Repeat {
  nodeId: string;
  of: 'rows' | 'job' | 'all rows' | 'updates';
}

/** The server starts no new run after this one, unless it is told to start over. */
export const blocksNewRun = ({ delivered, dismissed, status, repeats }: RunReport): boolean =>
  delivered && !dismissed && status !== 'done' && (status !== 'partial' || repeats === true);

/** The node that a report is of. One that is gone may have been renamed to any that the run did not have. */
function nodeNow({ id, type }: NodeReport, run: RunReport, model: Model): ModelNode | undefined {
  const alike = model.nodes.filter((node) => node.type === type);
  const isNew = (node: ModelNode) => !run.nodes.some((other) => other.id === node.id);
  const acts = (node: ModelNode) => !isSource(node) || isActingCollector(node, model);
  return [alike.find((node) => node.id === id) ?? alike.filter(isNew)].flat().find(acts);
}

function ofLastRun(model: Model, last: RunReport): Repeat[] {
  if (!last.delivered || last.dismissed) return [];
  return last.nodes.flatMap((report): Repeat[] => {
    const node = report.delivered && nodeNow(report, last, model);
    if (!node) return [];
    // After a clean run, to send a table again is what Run is for.
    if (!isSource(node)) return last.status === 'done' ? [] : [{ nodeId: node.id, of: 'rows' }];
    return last.status === 'done' && hasIncrementalInput(node.id, model) ? [] : [{ nodeId: node.id, of: 'job' }];
  });
}

const isSource = (node: { type: string }): boolean => catalog.find(node)?.role === 'source';

const wouldHoldTwice = (node: ModelNode, model: Model): boolean =>
  writeOf(node, model)?.effect === 'append' && (!isSource(node) || isActingCollector(node, model));

function ofFullRun(model: Model): Repeat[] {
  return model.nodes.flatMap((node): Repeat[] => {
    const { sync }: NodeDocument = node;
    if (isJsonObject(sync)) return sync.update === false ? [] : [{ nodeId: node.id, of: 'updates' }];
    const isBehindMark = nodesAbove(node.id, model).some(isIncremental);
    return isBehindMark && wouldHoldTwice(node, model) ? [{ nodeId: node.id, of: 'all rows' }] : [];
  });
}

/** What a new run would do again, for each node at most one thing. */
export function repeatsOf(model: Model, last: RunReport, isFull: boolean): Repeat[] {
  if (isActive(last)) return [];
  const found = [...ofLastRun(model, last), ...(isFull ? ofFullRun(model) : [])];
  return [...new Map(found.map((repeat) => [repeat.nodeId, repeat])).values()];
}

/** The collectors whose job a resume would start again, since it reads the sources anew. */
export function jobsOfResume(model: Model, run: RunReport): string[] {
  return run.nodes.flatMap((report) => {
    const node = isSource(report) && report.delivered && nodeNow(report, run, model);
    return node && !isDriven(node.id, model) ? [node.id] : [];
  });
}

/** A run that waits for a yes, since it would do again what an earlier one did. */
export interface Repeating {
  request: RunRequest;
  last: RunReport;
  repeats: Repeat[];
}
