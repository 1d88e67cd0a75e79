import type { Resolve } from '@penstock/model';
import {
  canonicalJson,
  formatReference,
  type IncrementalSource,
  isActingCollector,
  isDriven,
  isLogin,
  isPipeOf,
  type Json,
  knownParams,
  type Model,
  type ModelNode,
  makesRequests,
  marksReadBy,
  type NodeDocument,
  nodesAbove,
  nodesBelow,
  type Pipe,
  type Reference,
  referencesIn,
  referencesOfNode,
  secretParams,
  withoutCredentials,
} from '@penstock/model';
import { paramsOnly } from '../delivery/place.ts';
import { hashParts } from '../hash.ts';
import type { RunContext } from '../run/context.ts';

/** What a source asks for, apart from its mark and its credentials. */
export interface MarkIdentity {
  /** Names its mark. Another request is fetched from the start, as it may have older rows. */
  key: string;
  /** The same, whatever the page size. */
  selection: string;
  /** The list that it picks from. Rows of one stream that are alike are the same rows, whatever was asked. */
  stream: string;
  label: string;
}

/** Completes a URL from its connection. */
export type Whole = (url: string) => string;

/** One first request, as a source's runtime gets it to name. The node comes without its credentials. */
export interface MarkedRequest {
  /** Gives the same text in every run for a mark, a secret, a page, a window or `$run`. */
  resolve: Resolve;
  /** The parameters and row values that belong to the identity. */
  values: Json;
  whole: Whole;
  /** To name the list by, where its address has another id in every run. */
  resolveList: Resolve | undefined;
}

export type RequestIdentity = Omit<MarkIdentity, 'stream'> & { list: Json };

type Run = Pick<RunContext, 'model' | 'params'>;
export type Identify = (resolve: Resolve, whole?: Whole) => MarkIdentity;

const valuesOf = (references: Reference[], resolve: Resolve): string[] =>
  [...new Set(references.map((reference) => canonicalJson(resolve(reference))))].sort();

/** Whether a pipe brings a login's ticket, which is new in every run. A list of keys, one for each account, is none. */
function bringsTicket({ from, kind }: Pipe, model: Model): boolean {
  const node = model.nodes.find(({ id }) => id === from);
  if (!node || !isLogin(from, model)) return false;
  if (kind === 'push') return model.catalog.of(node).requests?.(node).isReadOnly === false && !isDriven(from, model);
  return [node, ...nodesAbove(from, model)].some((other) => makesRequests(other, model));
}

/** The references that read a driving row, or what is matched to it. */
export function rowReferences(node: ModelNode, { model }: Run): Reference[] {
  const entering = model.pipes.filter(({ to }) => to === node.id);
  const pipes = entering.filter((pipe) => (pipe.kind === 'push' || pipe.match) && !bringsTicket(pipe, model));
  const own = referencesOfNode(node, model.catalog);
  const matched = entering
    .filter(({ name }) => own.some(({ source }) => source === name))
    .flatMap(({ match = {} }) => Object.values(match).flatMap(referencesIn));
  return [...own, ...matched].filter(({ source }) => pipes.some(({ name }) => name === source));
}

/** How to tell the identity of each of a source's first requests. */
export function identifierOf(node: IncrementalSource, run: Run & Pick<RunContext, 'runtimeOf'>): Identify {
  const { model, params } = run;
  const secret = secretParams(model, params);
  const paramsOf = (nodes: ModelNode[]): Reference[] =>
    nodes
      .flatMap((each) => referencesOfNode(each, model.catalog))
      .filter(({ source, attribute }) => source === 'params' && !secret.has(attribute));
  const rows = rowReferences(node, run);
  // The range of the windows is no part of it: a mark knows from where it has read.
  const asked = paramsOf(model.nodes.map((each) => ({ ...each, window: undefined })));
  const ofWindow = new Set(paramsOf([node]).map(({ attribute }) => attribute));
  for (const { attribute } of asked) ofWindow.delete(attribute);
  // A parameter that is also read below may label or choose the rows there, so that alike ones are not the same.
  // Where `$marks` is read, each set of parameters has its mark.
  const all = Object.keys(params).flatMap((attribute) =>
    secret.has(attribute) || ofWindow.has(attribute) ? [] : { source: 'params', attribute },
  );
  const own = model.nodes.flatMap((each) => marksReadBy(each, model.catalog)).includes(node.id)
    ? all
    : paramsOf([{ ...node, window: undefined }]);
  const below = new Set(paramsOf(nodesBelow(node.id, model)).map(({ attribute }) => attribute));
  const labels = own.filter(({ attribute }) => below.has(attribute));
  // A value that a server hands out may be new each time. The parameters that it was asked with stand for it.
  const handedOut = model.pipes
    .filter(({ to, name }) => to === node.id && !rows.some(({ source }) => source === name))
    .map(({ name, from }) => ({
      name,
      above: [...model.nodes.filter(({ id }) => id === from), ...nodesAbove(from, model)],
    }))
    .filter(({ above }) => above.some((other) => makesRequests(other, model)));
  // The result of a remote job is the same list each time, under another id.
  const followsJob = nodesAbove(node.id, model).some(
    (other) => isActingCollector(other, model) && !isDriven(other.id, model),
  );
  const bare = withoutCredentials<NodeDocument>({ ...node, window: undefined }, knownParams(params));
  const read = referencesOfNode(bare, model.catalog).filter(
    ({ source }) =>
      !['marks', 'secrets', 'page'].includes(source) &&
      (!['run', 'window'].includes(source) || isPipeOf(source, node, model)),
  );
  const settings = [
    ...read.filter(({ source }) => !handedOut.some(({ name }) => name === source)),
    ...paramsOf(handedOut.flatMap(({ above }) => above)),
    ...rows,
  ];

  return (resolve, whole = (url) => url) => {
    const steady: Resolve = (reference) =>
      read.some(({ source }) => source === reference.source)
        ? resolve(reference)
        : formatReference({ ...reference, attribute: 'value' });
    const values = [valuesOf(settings, resolve), own.map(resolve)];
    const resolveList = followsJob ? paramsOnly(run) : undefined;
    const named = run.runtimeOf(node).identify?.(bare, { resolve: steady, values, whole, resolveList });
    if (!named) throw new Error(`A ${node.type} node cannot be incremental.`);
    const { list, ...identity } = named;
    return { ...identity, stream: hashParts(list, valuesOf(followsJob ? labels : [...rows, ...labels], resolve)) };
  };
}
