import { knownParams } from './credentials/rule.ts';
import { slotsOfRequest } from './credentials/slots.ts';
import { downstreamOf, upstreamOf } from './graph.ts';
import type { Model, Pipe } from './model.ts';
import type { Incremental } from './nodes/incremental.ts';
import { isReadOnly } from './nodes/request.ts';
import { isHttpNode, type ModelNode, NODE_SPECS } from './nodes/specs.ts';
import { referencesIn } from './references.ts';

export type IncrementalSource = ModelNode<'http-collector' | 'postgres-collector'> & { incremental: Incremental };

export const isIncremental = (node: ModelNode): node is IncrementalSource =>
  'incremental' in node && node.incremental !== undefined;

/** The pipes that carry a table. */
export const carryingPipes = ({ pipes }: Model): Pipe[] => pipes.filter(({ kind }) => kind !== 'after');

/** The pipes whose rows become the rows of the node that they enter. Into SQL, lookups do too. */
export const rowPipes = (model: Model): Pipe[] =>
  carryingPipes(model).filter(
    ({ kind, to }) => kind === 'push' || model.nodes.some(({ id, type }) => id === to && type === 'sql'),
  );

export const nodesIn = ({ nodes }: Model, ids: Set<string>): ModelNode[] => nodes.filter(({ id }) => ids.has(id));

export const nodesAbove = (id: string, model: Model, pipes = carryingPipes(model)): ModelNode[] =>
  nodesIn(model, upstreamOf(id, pipes));

export const nodesBelow = (id: string, model: Model, pipes = carryingPipes(model)): ModelNode[] =>
  nodesIn(model, downstreamOf(id, pipes));

/** Whether only new and changed rows reach the node. */
export const hasIncrementalInput = (id: string, model: Model): boolean =>
  nodesAbove(id, model, rowPipes(model)).some(isIncremental);

export const isDriven = (id: string, { pipes }: Model): boolean =>
  pipes.some(({ to, kind }) => to === id && kind === 'push');

/** Whether the node's values fill credentials and nothing else, as a login's do. */
export function isLogin(id: string, model: Model): boolean {
  const leaving = carryingPipes(model).filter(({ from }) => from === id);
  const known = knownParams(model.params);
  const fillsCredentials = ({ to, name, kind }: Pipe): boolean => {
    const target = model.nodes.find((node) => node.id === to);
    if (target?.type === 'sql') return isLogin(to, model);
    if (!target || !isHttpNode(target)) return false;
    if (kind === 'push' && (target.type === 'http-exporter' || target.carry)) return false;
    const slots = slotsOfRequest(target, known);
    const reads = (text: string): number => referencesIn(text).filter(({ source }) => source === name).length;
    const inCredentials = slots.reduce((sum, { credential, value }) => sum + (credential ? reads(value) : 0), 0);
    const { url, query, headers, body } = target;
    return inCredentials > 0 && inCredentials === reads(JSON.stringify([url, query, headers, body]));
  };
  return leaving.length > 0 && leaving.every(fillsCredentials);
}

/** A collector whose requests may change something, so that they count as deliveries. */
export const isActingCollector = (node: ModelNode, model: Model): node is ModelNode<'http-collector'> =>
  node.type === 'http-collector' && !isReadOnly(node) && !isLogin(node.id, model);

/** Whether the node takes rows somewhere. */
export const isDestination = (node: ModelNode, model: Model): boolean =>
  NODE_SPECS[node.type].role === 'destination' || (isDriven(node.id, model) && isActingCollector(node, model));
