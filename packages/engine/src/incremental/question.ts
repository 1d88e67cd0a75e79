import {
  canonicalJson,
  formatReference,
  type IncrementalSource,
  isActingCollector,
  isDriven,
  isHttpNode,
  isLogin,
  isReadOnly,
  type Json,
  knownParams,
  type Model,
  type ModelNode,
  marksReadBy,
  nodesAbove,
  nodesBelow,
  type Pipe,
  type Reference,
  referencesIn,
  referencesOfNode,
  secretParams,
  shorten,
  withoutCredentials,
} from '@penstock/model';
import { paramsOnly, plainUrl } from '../delivery/address.ts';
import { bindSql, type Resolve } from '../references/templates.ts';
import { digest, draftRequest, draftTarget } from '../requests/draft.ts';
import type { RunContext } from '../run/context.ts';

/** What a source asks for, apart from its mark and its credentials. */
export interface Question {
  /** Names its mark. Another question is fetched from the start, as it may have older rows. */
  key: string;
  /** The same, whatever the page size. */
  selection: string;
  /** The list that it picks from. Rows of one stream that are alike are the same rows, whatever was asked. */
  stream: string;
  label: string;
}

type Run = Pick<RunContext, 'model' | 'params'>;
export type Ask = (resolve: Resolve, whole?: (url: string) => string) => Question;

const MANNERS = /^(accept(-encoding|-charset)?|user-agent|content-type|connection|cache-control|pragma)$/i;
const PAGE_SIZE = String.raw`\$?(?:per[-_]?page|page[-_.[]?size\]?|page\[limit\]|limit|size|count|first|top|rows|max[-_]?(?:results|records))`;

export const withoutPageSize = (url: string): string => {
  const [base = '', query = ''] = decodeURI(url.replace(/%(?!5[bd])/gi, '%25').replace(/%2524/g, '$')).split('?');
  return [base, ...query.split('&').filter((pair) => pair && !new RegExp(`^${PAGE_SIZE}=\\d+$`, 'i').test(pair))].join(
    '&',
  );
};

const valuesOf = (references: Reference[], resolve: Resolve): string[] =>
  [...new Set(references.map((reference) => canonicalJson(resolve(reference))))].sort();

/** Whether a pipe brings a login's ticket, which is new in every run. A list of keys, one for each account, is none. */
function bringsTicket({ from, kind }: Pipe, model: Model): boolean {
  const node = model.nodes.find(({ id }) => id === from);
  if (!node || !isLogin(from, model)) return false;
  if (kind === 'push') return isHttpNode(node) && !isReadOnly(node) && !isDriven(from, model);
  return [node, ...nodesAbove(from, model)].some(isHttpNode);
}

/** The references that read a driving row, or what is matched to it. */
export function rowReferences(node: ModelNode, { model }: Run): Reference[] {
  const entering = model.pipes.filter(({ to }) => to === node.id);
  const pipes = entering.filter((pipe) => (pipe.kind === 'push' || pipe.match) && !bringsTicket(pipe, model));
  const own = referencesOfNode(node);
  const matched = entering
    .filter(({ name }) => own.some(({ source }) => source === name))
    .flatMap(({ match = {} }) => Object.values(match).flatMap(referencesIn));
  return [...own, ...matched].filter(({ source }) => pipes.some(({ name }) => name === source));
}

/** How to tell the question of each of a source's first requests. `whole` completes a URL from its connection. */
export function askerOf(node: IncrementalSource, run: Run): Ask {
  const { model, params } = run;
  const secret = secretParams(model, params);
  const paramsOf = (nodes: ModelNode[]): Reference[] =>
    nodes.flatMap(referencesOfNode).filter(({ source, attribute }) => source === 'params' && !secret.has(attribute));
  const rows = rowReferences(node, run);
  // A parameter that is also read below may label or choose the rows there, so that alike ones are not the same.
  // Where `$marks` is read, each set of parameters has its mark.
  const all = Object.keys(params).flatMap((attribute) =>
    secret.has(attribute) ? [] : { source: 'params', attribute },
  );
  const own = model.nodes.flatMap(marksReadBy).includes(node.id) ? all : paramsOf([node]);
  const below = new Set(paramsOf(nodesBelow(node.id, model)).map(({ attribute }) => attribute));
  const labels = own.filter(({ attribute }) => below.has(attribute));
  // A value that a server hands out may be new each time. The parameters that it was asked with stand for it.
  const handedOut = model.pipes
    .filter(({ to, name }) => to === node.id && !rows.some(({ source }) => source === name))
    .map(({ name, from }) => ({
      name,
      above: [...model.nodes.filter(({ id }) => id === from), ...nodesAbove(from, model)],
    }))
    .filter(({ above }) => above.some(isHttpNode));
  // The result of a remote job is the same list each time, under another id.
  const followsJob = nodesAbove(node.id, model).some(
    (other) => isActingCollector(other, model) && !isDriven(other.id, model),
  );
  const bare = node.type === 'http-collector' ? withoutCredentials(node, knownParams(params)) : node;
  const read = referencesOfNode(bare).filter(({ source }) => !['marks', 'secrets', 'page'].includes(source));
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
    const streamOf = (list: Json): string =>
      digest(list, valuesOf(followsJob ? labels : [...rows, ...labels], resolve));
    if (bare.type === 'postgres-collector') {
      const key = digest(node.incremental.field, bare.connection, bindSql(bare.query, steady), values);
      return { key, selection: key, stream: streamOf('query'), label: shorten(bare.query.replace(/\s+/g, ' ')) };
    }
    const draft = draftRequest({ ...bare, headers: [] }, steady);
    // The sample API is on another port each time.
    const url = plainUrl(bare.connection === 'sample' ? draft.url : whole(draft.url));
    const headers = bare.headers.filter(({ name, enabled }) => enabled && !MANNERS.test(name));
    const rest = [
      node.incremental.field,
      bare.connection,
      draft.method,
      headers.map(({ name, value }) => [name, value]),
      values,
      bare.filter,
      bare.rootPath,
    ];
    const body = canonicalJson(draft.body);
    return {
      key: digest(rest, url, body),
      selection: digest(rest, withoutPageSize(url), body.replace(new RegExp(`"${PAGE_SIZE}":\\d+`, 'gi'), '')),
      stream: streamOf((followsJob ? draftTarget({ ...bare, headers: [] }, paramsOnly(run)).url : url).split('?', 1)),
      label: `${draft.method} ${url}`,
    };
  };
}
