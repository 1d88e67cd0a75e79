import { knownParams } from './credentials/rule.ts';
import { slotsOfRequest } from './credentials/slots.ts';
import { downstreamOf, upstreamOf } from './graph.ts';
import type { Model, Pipe } from './model.ts';
import { type Computation, type ModelNode, type NodeDocument, sendsRows, type Write } from './nodes/definition.ts';
import type { Incremental } from './nodes/incremental.ts';
import { referencesIn } from './references.ts';

export type IncrementalSource = ModelNode & { incremental: Incremental };

export const isIncremental = (node: ModelNode): node is IncrementalSource => node.incremental !== undefined;

export const makesRequests = (node: ModelNode, { catalog }: Model): boolean => catalog.of(node).requests !== undefined;

export const writeOf = (node: ModelNode, { catalog }: Model): Write | undefined => catalog.of(node).writes?.(node);

export const computationOf = (node: ModelNode, { catalog }: Model): Computation | undefined =>
  catalog.of(node).computes?.(node);

/** The pipes that carry a table. */
export const carryingPipes = ({ pipes }: Model): Pipe[] => pipes.filter(({ kind }) => kind !== 'after');

/** The pipes whose rows become the rows of the node that they enter. Where it takes whole tables, lookups do too. */
export const rowPipes = (model: Model): Pipe[] =>
  carryingPipes(model).filter(
    ({ kind, to }) => kind === 'push' || model.catalog.find(model.nodes.find(({ id }) => id === to))?.inputs.asTables,
  );

/** The nodes of a model that are of this one's type, itself among them. */
export const nodesLike = <Node extends ModelNode>(node: Node, { nodes }: Model): Node[] =>
  nodes.filter((other): other is Node => other.type === node.type);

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
    if (target && computationOf(target, model)) return isLogin(to, model);
    if (!target || !makesRequests(target, model)) return false;
    const settings: NodeDocument = target;
    if (kind === 'push' && (sendsRows(model.catalog.of(target)) || settings.carry)) return false;
    const { url, query, headers, body } = settings;
    const slots = slotsOfRequest({ url, query, headers, body }, known);
    const reads = (text: string): number => referencesIn(text).filter(({ source }) => source === name).length;
    const inCredentials = slots.reduce((sum, { credential, value }) => sum + (credential ? reads(value) : 0), 0);
    return inCredentials > 0 && inCredentials === reads(JSON.stringify([url, query, headers, body]));
  };
  return leaving.length > 0 && leaving.every(fillsCredentials);
}

/** A collector whose requests may change something, so that they count as deliveries. */
export const isActingCollector = (node: ModelNode, model: Model): boolean =>
  model.catalog.of(node).role === 'source' && writeOf(node, model) !== undefined && !isLogin(node.id, model);

/** Whether the node takes rows somewhere. */
export const isDestination = (node: ModelNode, model: Model): boolean =>
  model.catalog.of(node).role === 'destination' || (isDriven(node.id, model) && isActingCollector(node, model));

export const replaces = (write: Write | undefined): boolean =>
  write?.effect === 'replace' || write?.effect === 'replace-keys';
