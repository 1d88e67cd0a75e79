import {
  type JsonObject,
  type ModelNode,
  type PenstockError,
  pagesByTemplate,
  settingsDigest,
  textOf,
} from '@penstock/model';
import { questionOf } from '../incremental/question.ts';
import type { Scope } from '../incremental/run-marks.ts';
import { type DraftAt, firstValue } from '../paging/paginators.ts';
import { drivingRows, type References } from '../references/references.ts';
import { type Draft, digest, draftPage, draftRequest, identityOf, withPage } from '../requests/draft.ts';
import { setParameter } from '../requests/query.ts';
import { asRequestError, type Sender } from '../requests/sender.ts';
import type { NodeContext } from '../run/context.ts';
import type { Gathering, Part } from './gathering.ts';

export type Asker = ModelNode<'http-collector' | 'http-sensor'>;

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

export interface Asking {
  context: NodeContext<Asker>;
  sender: Sender;
  references: References;
  gathering: Gathering;
}

/** A request for each driving row, or the reason why that row cannot make one. */
export async function* firstRequests(
  asking: Asking,
): AsyncGenerator<{ row: number; first: FirstRequest | PenstockError }> {
  const { context } = asking;
  const settings = settingsDigest(context.node);
  const occurrences = new Map<string, number>();
  let index = -1;
  for await (const row of drivingRows(context)) {
    index++;
    let request: Omit<FirstRequest, 'key'>;
    try {
      request = requestFor(asking, row);
    } catch (error) {
      yield { row: index, first: asRequestError(error, context.run.stop) };
      continue;
    }
    const identity = identityOf(request.draft);
    occurrences.set(identity, (occurrences.get(identity) ?? 0) + 1);
    yield { row: index, first: { ...request, key: digest(settings, identity, occurrences.get(identity)) } };
  }
}

function requestFor(
  { context, sender, references, gathering }: Asking,
  row: JsonObject | undefined,
): Omit<FirstRequest, 'key'> {
  const { node, run } = context;
  const resolve = references.for(row);
  const carried = gathering.carried(row);
  const { paging, incremental } = node.type === 'http-collector' ? node : { paging: undefined, incremental: undefined };
  const isTemplate = pagesByTemplate(paging) && !context.inputs.some(({ pipe }) => pipe.name === 'page');
  const scope =
    node.type === 'http-collector' && incremental
      ? run.marks.scope(node.id, incremental, () =>
          questionOf({ ...context, node }, sender, isTemplate ? withPage(resolve, 'page') : resolve),
        )
      : undefined;
  const completed = (draft: Draft): Draft => {
    const whole = sender.addressed(draft);
    if (incremental?.param === undefined || !scope || scope.from === null) return whole;
    return { ...whole, url: setParameter(whole.url, incremental.param, textOf(scope.from)) };
  };
  if (!isTemplate) {
    const draft = completed(draftRequest(node, resolve, sender.shared));
    return { draft, draftAt: () => draft, carried, scope };
  }
  const draftAt: DraftAt = (value) => completed(draftPage(node, resolve, sender.shared, value));
  return { draft: draftAt(firstValue(paging)), draftAt, carried, scope };
}
