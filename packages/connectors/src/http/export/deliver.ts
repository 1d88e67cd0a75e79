import type { Ledger, NodeContext, References } from '@penstock/engine/runtime';
import { parseRow, rangesOf, STEP } from '@penstock/engine/runtime';
import type { HttpRequest } from '@penstock/http';
import { type Json, PenstockError, parseJson, quoted, shorten } from '@penstock/model';
import type { RequestOutcome, SyncAction } from '@penstock/tables';
import { unlessUnreadable } from '../requests/judge.ts';
import type { Sent } from '../requests/records.ts';
import { asRequestError, type Sender } from '../requests/sender.ts';
import { isIdempotent } from '../settings/request.ts';
import { type Batch, targetOf } from './batches.ts';
import { payloadOf } from './payload.ts';
import { type Exporter, GONE } from './requests.ts';
import { judgeRows, type RowResult, responseOf } from './results.ts';

export interface ExportContext {
  context: NodeContext<Exporter>;
  requests: Record<SyncAction, Exporter>;
  sender: Sender;
  references: References;
  columns: string[];
}

export interface Delivered {
  sent?: Sent | undefined;
  error?: PenstockError | undefined;
}

/** A batch with its request, or with the reason why it can have none. */
export interface Packed extends Batch {
  request: HttpRequest | PenstockError;
}

interface Sending {
  halt: AbortSignal;
  /** Awaited before anything can take effect. */
  onChange(): Promise<void>;
}

const recordGone = ({ message }: PenstockError): PenstockError =>
  new PenstockError(`${message} If the URL is right and the record was deleted there, set sync.recreate.`, {
    field: 'sync',
    fixes: [{ label: 'Create deleted records again', set: { 'sync.recreate': true } }],
  });

export async function pack({ context, requests, sender, columns }: ExportContext, batch: Batch): Promise<Packed> {
  const { target, texts, action, references } = batch;
  if (target instanceof PenstockError) return { ...batch, request: target };
  const { method, url, headers } = target;
  const node = requests[action];
  if (action === 'removed' && !node.body) return { ...batch, request: { method, url, headers } };
  try {
    const packing = { node, references, columns, evaluator: context.run.evaluator };
    const body = await payloadOf(packing, texts, [...headers, ...sender.shared]);
    return { ...batch, request: { method, url, headers, body } };
  } catch (error) {
    return { ...batch, request: asRequestError(error, context.run.stop) };
  }
}

/** The rows, and the body where that is JSON, since an expression or template may have added to them. */
function echoOf(texts: string[], { body }: HttpRequest): () => Json {
  return () => {
    const rows = texts.map(parseRow);
    try {
      return [rows, parseJson(Buffer.from(body?.bytes ?? []).toString())];
    } catch {
      return rows;
    }
  };
}

/** Sends one batch and enters what became of each row. */
export async function deliver(
  exporting: ExportContext,
  ledger: Ledger,
  batch: Packed,
  sending: Sending,
): Promise<Delivered> {
  const { sender, context, requests } = exporting;
  const { secrets, lease, evaluator } = context.run;
  const { request, places, texts, action } = batch;
  const [first = 0] = places;
  const node = requests[action];
  const rows = rangesOf(places);
  const isOneUpdate = action === 'updated' && places.length === 1;
  const isReturned = isOneUpdate && ledger.returned.has(first);
  // Not by default: a mistake in the update's URL gets the same answer, and every changed row would be made twice.
  const mayBeGone = isReturned || (isOneUpdate && context.node.sync?.recreate === true);
  // Once a try has gone unanswered, no later refusal shows that it had no effect.
  let doubted = places.some((place) => ledger.isInDoubt(place));
  const record = (ranges: typeof rows, outcome: RequestOutcome): void => {
    const stillOpen = isReturned && outcome.state !== 'delivered';
    ledger.record(ranges, context.node.sync ? { ...outcome, action: stillOpen ? 'removed' : action } : outcome);
  };
  const fail = (outcome: RequestOutcome, error: PenstockError, sent?: Sent): Delivered => {
    record(rows, { ...outcome, error: secrets.redact(error.message) });
    return { sent, error };
  };

  if (request instanceof PenstockError && action === 'removed' && batch.lacksRemote) {
    const error = `A row was not removed, as no reply of its creation is known to address it by. If the receiver has it, remove it there: ${quoted(shorten(texts[0] ?? ''))}`;
    ledger.abandon(rows, secrets.redact(error));
    return {};
  }
  if (request instanceof PenstockError)
    return fail({ state: doubted ? 'unknown' : 'refused', token: batch.key }, request);
  const round = places.some((place) => ledger.steps[place] === STEP.renew) ? lease.number : 0;
  const token = batch.key ?? sender.keyFor(action, rows, texts, round);
  const { sent, reply, failure } = await sender.send(sender.withKey(request, token), {
    halt: sending.halt,
    idempotent: isIdempotent(node),
    accepts: (status) => node.emptyStatus.includes(status) || (mayBeGone && GONE.includes(status)),
    async beforeSend() {
      record(rows, { state: 'unknown', token });
      await Promise.all([ledger.flush(), sending.onChange()]);
    },
    onRetry(tookNoEffect) {
      doubted ||= !tookNoEffect;
      if (!doubted)
        record(rows, { state: 'refused', error: 'The server asked for another try, and the run ended first.' });
    },
  });
  if (mayBeGone && reply && GONE.includes(reply.status)) {
    sender.log.add({ ...sent, firstRow: first, rowCount: 0 });
    ledger.record(rows, { state: 'refused', action: 'created' });
    ledger.steps[first] = STEP.send;
    const target = targetOf(exporting, 'created', batch.references, texts[0] ?? '');
    return deliver(exporting, ledger, await pack(exporting, { ...batch, action: 'created', target }), sending);
  }
  const page = reply && (await unlessUnreadable(sender.openPage(reply, '')));
  const response = page && (await responseOf(page));
  const answered = { token, status: reply?.status, response };
  if (failure) {
    const state = failure.mayHaveActed || doubted ? 'unknown' : 'refused';
    const error = isOneUpdate && GONE.includes(reply?.status ?? 0) ? recordGone(failure) : failure;
    return fail({ ...answered, state, response: response && secrets.redact(response) }, error, sent);
  }

  let results: RowResult[];
  try {
    results = await judgeRows(evaluator, { node, texts, sent: echoOf(texts, request) }, reply, page);
  } catch (thrown) {
    const error = asRequestError(thrown, sending.halt);
    // The server took the request. Only a check that fails one single row says that nothing of it was kept.
    const refused =
      places.length === 1 && reply.status !== 207 && error.code === 'reply-rejected' && page !== undefined;
    // A sync must not forget a row that may have been made or changed.
    if (refused || (isIdempotent(node) && !context.node.sync))
      return fail({ ...answered, state: 'refused' }, error, sent);
    const inDoubt = new PenstockError(`${error.message} Its rows are in doubt: the server may have kept some.`, error);
    return fail({ ...answered, state: 'unknown' }, inDoubt, sent);
  }
  const sharing = places.filter(
    (_, index) => results[index]?.error === undefined && results[index]?.response === undefined,
  );
  if (sharing.length > 0) record(rangesOf(sharing), { ...answered, state: 'delivered', isOwn: places.length === 1 });
  for (const [index, { error, response: own }] of results.entries()) {
    const place = places[index] ?? 0;
    if (error === undefined && own === undefined) continue;
    const state = error === undefined ? 'delivered' : 'refused';
    record([[place, 1]], {
      ...answered,
      state,
      response: own ?? response,
      isOwn: true,
      error: error && secrets.redact(error),
    });
    if (error !== undefined) context.io.warn(`The server refused row ${place + 1}: ${error}`);
  }
  return { sent };
}
