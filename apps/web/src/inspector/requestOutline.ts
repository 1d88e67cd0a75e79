import { authSchemeOf, catalog } from '@penstock/connectors';
import {
  CONTENT_TYPES,
  type ConnectionDocument,
  type Header,
  isNamed,
  MASK,
  type NodeDocument,
  type PlannedHeader,
  planHeaders,
  sendsRows,
} from '@penstock/model';
import { headersIn } from '../form/headerRows.ts';

const methodOf = (node: NodeDocument): string =>
  String(node.method ?? catalog.of(node).schema.shape.method?.parse(undefined));

function contentTypeOf(node: NodeDocument): string | undefined {
  const hasRows = sendsRows(catalog.of(node)) && !['GET', 'HEAD'].includes(methodOf(node));
  const kind = Object.keys(node.body ?? {})[0] ?? (hasRows ? (node.format ?? 'json') : '');
  return Object.entries(CONTENT_TYPES).find(([name]) => name === kind)?.[1];
}

const authHeaders = ({ auth }: ConnectionDocument): Header[] =>
  (auth && authSchemeOf(auth)?.describe(auth, MASK)) ?? [];

/** The headers that a node's request gets beside its own. A value is empty where only sending will tell. */
export function headersBeside(node: NodeDocument, connection: ConnectionDocument | undefined): PlannedHeader[] {
  const own = headersIn(node.headers).filter(({ enabled }) => enabled !== false);
  const shared = connection
    ? [...headersIn(connection.headers).filter(({ enabled }) => enabled !== false), ...authHeaders(connection)]
    : [];
  const given: (Header | PlannedHeader)[] = [
    ...own,
    ...shared
      .filter(({ name }) => !own.some((header) => isNamed(header, name)))
      .map((header) => ({ ...header, source: 'connection' as const })),
  ];
  const url = connection?.url ?? String(node.url ?? '');
  const host = URL.canParse(url) && !new URL(url).host.includes('$') ? new URL(url).host : '';
  const contentType = contentTypeOf(node);
  const planned = planHeaders(given, {
    method: methodOf(node),
    host,
    body: contentType ? { size: 0, contentType } : undefined,
  });
  return planned
    .filter(({ source }) => source === 'added' || source === 'connection')
    .map((header) => (contentType && isNamed(header, 'Content-Length') ? { ...header, value: '' } : header));
}
