import {
  type JsonObject,
  MASK,
  type Model,
  type NodeReport,
  REPORT_VERSION,
  type RunReport,
  runOrder,
  secretParams,
} from '@penstock/model';
import { selectedNodes } from './branches.ts';

export function pendingNode({ id, type }: Pick<NodeReport, 'id' | 'type'>): NodeReport {
  return {
    id,
    type,
    status: 'pending',
    rows: 0,
    requests: 0,
    retries: 0,
    pages: 0,
    bytes: 0,
    milliseconds: 0,
    failedRows: 0,
    doubtfulRows: 0,
    warnings: [],
  };
}

interface Start extends Pick<RunReport, 'id' | 'mode' | 'trigger' | 'only' | 'environment'> {
  identity: string;
  model: Model;
  params: JsonObject;
}

/** The report of a run that is about to start, or to go on from `previous`. Costs add up over its attempts. */
export function queuedReport(
  { id, identity, mode, trigger, only, environment, model, params }: Start,
  previous?: RunReport,
): RunReport {
  const before = new Map(previous?.nodes.map((node) => [node.id, node]));
  const byId = new Map(model.nodes.map((node) => [node.id, node]));
  const selected = selectedNodes(model, only);
  const nodes = runOrder([...byId.keys()], model.pipes).flatMap((nodeId) => {
    const node = selected.has(nodeId) ? byId.get(nodeId) : undefined;
    const old = before.get(nodeId);
    return node ? [old?.type === node.type ? carriedOver(old) : pendingNode(node)] : [];
  });
  const secret = secretParams(model, params);
  const shown = Object.entries({ ...model.params, ...params }).map(([name, value]) => [
    name,
    secret.has(name) ? MASK : value,
  ]);
  return {
    version: REPORT_VERSION,
    id,
    model: identity,
    environment,
    modelName: model.name,
    mode,
    trigger: previous?.trigger ?? trigger,
    status: 'queued',
    params: Object.fromEntries(shown),
    only,
    startedAt: previous?.startedAt ?? new Date().toISOString(),
    milliseconds: previous?.milliseconds,
    attempts: previous?.attempts ?? 0,
    delivered: nodes.some(({ delivered }) => delivered),
    stall: previous?.stall && { ...previous.stall, rereads: false },
    unresolved: previous?.unresolved ?? false,
    nodes,
  };
}

/** What of a node's report outlasts an attempt. */
export function carriedOver(node: NodeReport): NodeReport {
  const { requests, retries, bytes, milliseconds, delivered } = node;
  const fetchedAt = requests > 0 && bytes > 0 ? node.fetchedAt : undefined;
  return { ...pendingNode(node), requests, retries, bytes, milliseconds, delivered, fetchedAt };
}
