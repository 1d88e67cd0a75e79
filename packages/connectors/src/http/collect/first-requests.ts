import type { NodeContext } from '@penstock/engine/runtime';
import {
  drivingRows,
  hashParts,
  type References,
  type Scope,
  windowRangeOf,
  windowStart,
  withMark,
} from '@penstock/engine/runtime';
import { type JsonObject, type PenstockError, type Resolve, textOf } from '@penstock/model';
import type { TimeWindow } from '@penstock/model/calendar';
import type { Part, RowSink } from '../../reading/row-sink.ts';
import { type DraftAt, firstValue } from '../paging/paginators.ts';
import { type Draft, draftPage, draftRequest, withPage } from '../requests/draft.ts';
import { setParameter } from '../requests/query.ts';
import { asRequestError, type Sender } from '../requests/sender.ts';
import type { HttpCollector, HttpSensor } from '../settings/nodes.ts';
import { pagesByTemplate } from '../settings/paging.ts';
import type { ReplyJournal } from './reply-journal.ts';
import { requestKeys } from './request-keys.ts';
import type { RequestWindow } from './windows.ts';

export type HttpReader = HttpCollector | HttpSensor;

/** What one driving row asks for, in one window. */
export interface FirstRequest {
  draft: Draft;
  /** For paging by template. */
  draftAt: DraftAt;
  /** The same on every attempt, unless the node's settings or this request change. Equal rows get different ones. */
  key: string;
  carried: Part['extra'];
  scope?: Scope | undefined;
  window?: RequestWindow | undefined;
}

export interface RequestContext {
  context: NodeContext<HttpReader>;
  sender: Sender;
  references: References;
  sink: RowSink;
}

/** A preview gives up on finding its rows after so many. */
const PREVIEW_WINDOWS = 60;

/** A request for each driving row and window, or the reason why that row cannot make one. */
export async function* firstRequests(
  requester: RequestContext & { replies?: ReplyJournal },
): AsyncGenerator<{ row: number; first: FirstRequest | PenstockError }> {
  const { context, references } = requester;
  const keyOf = requestKeys(context, requester.replies);
  const range = await windowRangeOf(context.node, context.run);
  let room = Number.isFinite(context.rowLimit) ? PREVIEW_WINDOWS : Number.POSITIVE_INFINITY;
  let index = -1;
  for await (const row of drivingRows(context)) {
    index++;
    try {
      const requestAt = requestsFor(requester, row);
      const request = requestAt(range && PLACEHOLDERS);
      const key = keyOf(request.draft, references.for(row));
      if (!range) {
        yield { row: index, first: { ...request, key } };
        continue;
      }
      const from = windowStart(range, request.scope);
      const at = (window: TimeWindow): FirstRequest => ({
        ...requestAt(range.spell(window)),
        key: hashParts(key, window.start, window.end),
        window: { ...window, range, at, share: Math.max(0, (window.end - from) / Math.max(1, range.end - from)) },
      });
      for (const window of range.windows(from)) {
        if (room-- === 0) {
          context.report.cut = true;
          return;
        }
        yield { row: index, first: at(window) };
      }
    } catch (error) {
      yield { row: index, first: asRequestError(error, context.run.stop) };
    }
  }
}

/** They name what all windows of a row have in common. */
const PLACEHOLDERS = { start: 'start', end: 'end' };

/** Makes the request of a driving row, given the values of `$window`. */
function requestsFor(
  { context, sender, references, sink }: RequestContext,
  row: JsonObject | undefined,
): (edges: JsonObject | undefined) => Omit<FirstRequest, 'key'> {
  const { node, run } = context;
  const given = references.for(row);
  const carried = sink.carried(row);
  const { paging, incremental } = node.type === 'http-collector' ? node : { paging: undefined, incremental: undefined };
  const isTemplate = pagesByTemplate(paging) && !context.inputs.some(({ pipe }) => pipe.name === 'page');
  const whole = (url: string): string => sender.addressed({ method: node.method, url, headers: [] }).url;
  const scope = run.marks.scope(node.id, isTemplate ? withPage(given, 'page') : given, whole);
  const marked = withMark(given, node.id, scope);
  const completed = (draft: Draft): Draft => {
    const url = whole(draft.url);
    if (incremental?.param === undefined || !scope || scope.sent === null) return { ...draft, url };
    return { ...draft, url: setParameter(url, incremental.param, textOf(scope.sent)) };
  };
  return (edges) => {
    const resolve: Resolve = (reference) =>
      edges && reference.source === 'window' ? (edges[reference.attribute] ?? null) : marked(reference);
    if (!isTemplate) {
      const draft = completed(draftRequest(node, resolve, sender.shared));
      return { draft, draftAt: () => draft, carried, scope };
    }
    const draftAt: DraftAt = (value) => completed(draftPage(node, resolve, sender.shared, value));
    return { draft: draftAt(firstValue(paging)), draftAt, carried, scope };
  };
}
