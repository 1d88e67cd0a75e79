import type { Channel, HttpRequest } from '@penstock/http';
import { isNamed, type JsonObject, type NodeDocument } from '@penstock/model';
import { rowTexts, type Table } from '@penstock/tables';
import type { Connectors, NodeRuntime } from '../connectors.ts';
import type { NodeContext } from '../run/context.ts';
import { parseAsSpelled } from './bodies.ts';

/** The same connectors, each with a part of its runtime replaced. */
export const intercepted = (
  { catalog, runtimes }: Connectors,
  replace: (own: NodeRuntime, type: string) => Partial<NodeRuntime>,
): Connectors => ({
  catalog,
  runtimes: Object.fromEntries(
    Object.entries(runtimes).map(([type, load]) => [
      type,
      () => load().then((own) => ({ ...own, ...replace(own, type) })),
    ]),
  ),
});

/** A node that asks the same on every run at one time: in order, with no page guessed ahead, and under one run id. */
export function repeatable(context: NodeContext, intercept: (channel: Channel) => Channel, settings = {}): NodeContext {
  const { node, run } = context;
  const inOrder = 'concurrency' in node ? { concurrency: 1 } : {};
  return {
    ...context,
    intercept,
    node: { ...node, ...inOrder, ...settings },
    run: { ...run, id: `recording-${run.startedAt.getTime()}` },
  };
}

/** An idempotency key is new in each run, and says nothing of what is asked. */
export function withoutRunKey(request: HttpRequest, { idempotencyKey }: NodeDocument): HttpRequest {
  if (typeof idempotencyKey !== 'string') return request;
  return { ...request, headers: request.headers.filter((header) => !isNamed(header, idempotencyKey)) };
}

export async function rowsOfTable(table: Table, onText?: (text: string) => void): Promise<JsonObject[]> {
  const rows: JsonObject[] = [];
  for await (const texts of rowTexts(table, { omitAbsent: true })) {
    for (const text of texts) {
      onText?.(text);
      rows.push(parseAsSpelled(text) as JsonObject);
    }
  }
  return rows;
}
