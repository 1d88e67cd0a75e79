import type { NodeContext } from '@penstock/engine/runtime';
import { drivingRows, type References, type Scope, withMark } from '@penstock/engine/runtime';
import { type JsonObject, type PenstockError, textOf } from '@penstock/model';
import type { Part, RowSink } from '../../reading/row-sink.ts';
import { type DraftAt, firstValue } from '../paging/paginators.ts';
import { type Draft, draftPage, draftRequest, withPage } from '../requests/draft.ts';
import { setParameter } from '../requests/query.ts';
import { asRequestError, type Sender } from '../requests/sender.ts';
import type { HttpCollector, HttpSensor } from '../settings/nodes.ts';
import { pagesByTemplate } from '../settings/paging.ts';
import type { ReplyJournal } from './reply-journal.ts';
import { requestKeys } from './request-keys.ts';

export type HttpReader = HttpCollector | HttpSensor;

/** What one driving row asks for. */
export interface FirstRequest {
  draft: Draft;
  /** For paging by template. */
  draftAt: DraftAt;
  /** The same on every attempt, unless the node's settings or this request change. Equal rows get different ones. */
  key: string;
  carried: Part['extra'];
  scope?: Scope | undefined;
}

export interface RequestContext {
  context: NodeContext<HttpReader>;
  sender: Sender;
  references: References;
  sink: RowSink;
}

/** A request for each driving row, or the reason why that row cannot make one. */
export async function* firstRequests(
  requester: RequestContext & { replies?: ReplyJournal },
): AsyncGenerator<{ row: number; first: FirstRequest | PenstockError }> {
  const { context } = requester;
  const keyOf = requestKeys(context, requester.replies);
  let index = -1;
  for await (const row of drivingRows(context)) {
    index++;
    let request: Omit<FirstRequest, 'key'>;
    try {
      request = requestFor(requester, row);
    } catch (error) {
      yield { row: index, first: asRequestError(error, context.run.stop) };
      continue;
    }
    yield { row: index, first: { ...request, key: keyOf(request.draft, requester.references.for(row)) } };
  }
}

function requestFor(
  { context, sender, references, sink }: RequestContext,
  row: JsonObject | undefined,
): Omit<FirstRequest, 'key'> {
  const { node, run } = context;
  const given = references.for(row);
  const carried = sink.carried(row);
  const { paging, incremental } = node.type === 'http-collector' ? node : { paging: undefined, incremental: undefined };
  const isTemplate = pagesByTemplate(paging) && !context.inputs.some(({ pipe }) => pipe.name === 'page');
  const whole = (url: string): string => sender.addressed({ method: node.method, url, headers: [] }).url;
  const scope = run.marks.scope(node.id, isTemplate ? withPage(given, 'page') : given, whole);
  const resolve = withMark(given, node.id, scope);
  const completed = (draft: Draft): Draft => {
    const url = whole(draft.url);
    if (incremental?.param === undefined || !scope || scope.from === null) return { ...draft, url };
    return { ...draft, url: setParameter(url, incremental.param, textOf(scope.from)) };
  };
  if (!isTemplate) {
    const draft = completed(draftRequest(node, resolve, sender.shared));
    return { draft, draftAt: () => draft, carried, scope };
  }
  const draftAt: DraftAt = (value) => completed(draftPage(node, resolve, sender.shared, value));
  return { draft: draftAt(firstValue(paging)), draftAt, carried, scope };
}
