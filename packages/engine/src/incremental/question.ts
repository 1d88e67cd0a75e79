import {
  canonicalJson,
  formatReference,
  type IncrementalSource,
  isHttpNode,
  isLogin,
  type Json,
  knownParams,
  type ModelNode,
  nodesAbove,
  nodesBelow,
  type Reference,
  referencesOfNode,
  secretParams,
  shorten,
  withoutCredentials,
} from '@penstock/model';
import { plainUrl } from '../delivery/address.ts';
import { bindSql, type Resolve } from '../references/templates.ts';
import { digest, draftRequest } from '../requests/draft.ts';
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

/** The references that read a driving row or what is matched to it. A login's ticket is new in every run, and is none. */
export function rowReferences(node: ModelNode, { model }: Run): Reference[] {
  const pipes = model.pipes.filter(
    ({ to, from, kind, match }) => to === node.id && (kind === 'push' || match !== undefined) && !isLogin(from, model),
  );
  return referencesOfNode(node).filter(({ source }) => pipes.some(({ name }) => name === source));
}

/** How to tell the question of each of a source's first requests. `whole` completes a URL from its connection. */
export function askerOf(node: IncrementalSource, run: Run): Ask {
  const { model, params } = run;
  const secret = secretParams(model, params);
  const paramsOf = (nodes: ModelNode[]): Reference[] =>
    nodes.flatMap(referencesOfNode).filter(({ source, attribute }) => source === 'params' && !secret.has(attribute));
  const rows = rowReferences(node, run);
  // A parameter that is also read below may label the rows there, so that alike ones are not the same.
  const below = new Set(paramsOf(nodesBelow(node.id, model)).map(({ attribute }) => attribute));
  const labels = paramsOf([node]).filter(({ attribute }) => below.has(attribute));
  // A value that a server hands out may be new each time. The parameters that it was asked with stand for it.
  const handedOut = model.pipes
    .filter(({ to, name }) => to === node.id && !rows.some(({ source }) => source === name))
    .map(({ name, from }) => ({
      name,
      above: [...model.nodes.filter(({ id }) => id === from), ...nodesAbove(from, model)],
    }))
    .filter(({ above }) => above.some(isHttpNode));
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
    const values = valuesOf(settings, resolve);
    const streamOf = (list: Json): string => digest(list, valuesOf([...rows, ...labels], resolve));
    if (bare.type === 'postgres-collector') {
      const key = digest(node.incremental.field, bare.connection, bindSql(bare.query, steady));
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
      stream: streamOf(url.split('?', 1)),
      label: `${draft.method} ${url}`,
    };
  };
}
