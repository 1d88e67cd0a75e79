import { isNamed } from '@penstock/model';
import type { SyncAction } from '@penstock/tables';
import type { SyncRequest } from '../settings/exporting.ts';
import type { HttpExporter } from '../settings/nodes.ts';

export type Exporter = HttpExporter;

/** The statuses of a record that is not there. */
export const GONE = [404, 410];

/** The exporter as it would be set if it made only this request of a sync, a row at a time. */
function exporterFor(node: Exporter, { method, url, query, headers, body }: SyncRequest, sendsRow: boolean): Exporter {
  const inherited = node.headers.filter(
    (header) => !headers.some(({ name, enabled }) => enabled && isNamed(header, name)),
  );
  const shapesRow = sendsRow && !body;
  // What wraps a batch is no shape for one row.
  const shape = shapesRow && node.maxLength === 1 ? node : undefined;
  return {
    ...node,
    ...{ method, url: url ?? node.url, query: url === undefined ? [...node.query, ...query] : query },
    headers: [...inherited, ...headers],
    body: body ?? (shapesRow ? node.body : undefined),
    ...{ maxLength: 1, format: shape?.format ?? 'json', wrap: shape?.wrap, expression: shape?.expression },
    omitNulls: shapesRow && node.omitNulls,
    emptyStatus: sendsRow ? [] : GONE,
    ...{ upload: undefined, check: undefined, rowError: undefined, replyPath: undefined, idempotent: undefined },
  };
}

/** The settings of the request for each action. Without a sync, every row is created. */
export function requestsOf(node: Exporter): Record<SyncAction, Exporter> {
  const { update, remove } = node.sync ?? {};
  return {
    created: node,
    updated: update ? exporterFor(node, update, true) : node,
    removed: remove ? exporterFor(node, remove, false) : node,
  };
}
