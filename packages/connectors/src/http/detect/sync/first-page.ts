import { type HttpClient, RequestFailure } from '@penstock/http';
import type { Resolve } from '@penstock/model';
import { type Connection, type JsonObject, runValues, valueAt } from '@penstock/model';
import { openPage, rowsAt } from '@penstock/tables';
import { firstRequest, firstValue } from '../../paging/paginators.ts';
import { type Draft, draftPage } from '../../requests/draft.ts';
import { inputFor, judge } from '../../requests/judge.ts';
import { setParameter } from '../../requests/query.ts';
import type { HttpCollector } from '../../settings/nodes.ts';
import type { Tools } from '../source.ts';

/** The first request of a collector that no pipe enters, as a run without a mark makes it. */
export function firstPageOf(
  node: HttpCollector,
  params: JsonObject,
  { client, connection }: { client: HttpClient; connection?: Connection },
): Draft {
  const sources = { params, secrets: connection?.secrets ?? {}, run: runValues('probe', new Date()) };
  const resolve: Resolve = ({ source, attribute }) => valueAt(valueAt(sources, source) ?? null, attribute) ?? null;
  const draft = draftPage(node, resolve, [], firstValue(node.paging));
  const whole = { ...draft, url: connection ? client.resolveUrl(draft.url) : draft.url };
  return node.paging ? firstRequest(node.paging, whole, () => whole) : whole;
}

/** The rows of one reply, as the collector would read them. */
export async function rowsFrom(
  { probeClient, evaluator, io }: Tools,
  node: HttpCollector,
  request: Draft,
  parameters: Record<string, string | number> = {},
): Promise<JsonObject[]> {
  const added = Object.entries(parameters);
  const url = added.reduce((url, [name, value]) => setParameter(url, name, String(value)), request.url);
  const reply = await probeClient.ask({ ...request, url }, { mayBreak: added.length > 0 });
  if (reply instanceof RequestFailure) throw reply;
  const page = await openPage({ bytes: reply.bytes, contentType: reply.headers['content-type'], name: url }, node, io);
  const answer = { ...reply, page };
  await judge(evaluator, node, answer);
  if (node.filter === undefined) return page.rows();
  const expression = { field: 'filter', source: node.filter };
  return rowsAt((await evaluator.evaluate(expression, await inputFor(expression, answer))) ?? null, undefined);
}
