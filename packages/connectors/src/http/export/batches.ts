import type { Ledger, References, Repeat } from '@penstock/engine/runtime';
import { parseRow, STEP } from '@penstock/engine/runtime';
import { PenstockError, parseJson } from '@penstock/model';
import { rowTexts, type SyncAction, type SyncedRow, type Table } from '@penstock/tables';
import { type Draft, draftTarget } from '../requests/draft.ts';
import { asRequestError } from '../requests/sender.ts';
import type { ExportContext } from './deliver.ts';

/** Rows that share a request. */
export interface Batch {
  action: SyncAction;
  places: number[];
  texts: string[];
  /** Or why these rows cannot be addressed. */
  target: Draft | PenstockError;
  references: References;
  /** The idempotency key that these very rows went out with before. */
  key?: string | undefined;
  /** No reply of its creation is known. */
  lacksRemote?: boolean;
}

export const ACTIONS: Record<number, SyncAction | undefined> = {
  [STEP.send]: 'created',
  [STEP.renew]: 'created',
  [STEP.update]: 'updated',
  [STEP.remove]: 'removed',
};

const isSameTarget = (a: Batch['target'], b: Batch['target']): boolean =>
  a === b ||
  (!(a instanceof PenstockError || b instanceof PenstockError) &&
    a.url === b.url &&
    a.headers.every(({ value }, index) => value === b.headers[index]?.value));

export function targetOf(
  { requests, sender, context }: ExportContext,
  action: SyncAction,
  references: References,
  text: string,
): Batch['target'] {
  try {
    return sender.addressed(
      draftTarget(requests[action], references.for(references.readsRow ? parseRow(text) : undefined)),
    );
  } catch (error) {
    return asRequestError(error, context.run.stop);
  }
}

/** Gives the remembered rows of a sync by their places, which must ascend. */
function cursorOver(
  chunks: AsyncGenerator<SyncedRow[]> | undefined,
): (place: number) => Promise<SyncedRow | undefined> {
  let [rows, index] = [[] as SyncedRow[], 0];
  return async (place) => {
    for (;;) {
      while ((rows[index]?.place ?? place) < place) index++;
      if (index < rows.length) return rows[index]?.place === place ? rows[index] : undefined;
      const next = await chunks?.next();
      if (!next || next.done) return undefined;
      [rows, index] = [next.value, 0];
    }
  };
}

/** The input's rows, and then a blank for each that only a sync remembers. */
async function* textsOf(table: Table, { steps }: Ledger, signal: AbortSignal): AsyncGenerator<string[]> {
  yield* rowTexts(table, { omitAbsent: true, signal });
  yield new Array(steps.length - table.rowCount).fill('');
}

/** Groups the rows that are to be sent, in order. */
export async function* planBatches(exporting: ExportContext, table: Table, ledger: Ledger): AsyncGenerator<Batch> {
  // A row may have been refused for a unique value that one which is gone still holds.
  if (ledger.hadRefusals) yield* batchesOf(exporting, table, ledger, { [STEP.remove]: 'removed' });
  yield* batchesOf(exporting, table, ledger, ledger.hadRefusals ? { ...ACTIONS, [STEP.remove]: undefined } : ACTIONS);
}

async function* batchesOf(
  exporting: ExportContext,
  table: Table,
  ledger: Ledger,
  actions: typeof ACTIONS,
): AsyncGenerator<Batch> {
  const { context, requests } = exporting;
  if (!ledger.steps.some((step) => actions[step])) return;
  const remembered = context.node.sync && ledger.entries?.syncedRows(table.rowCount);
  const rememberedAt = cursorOver(remembered);
  /** A key is good only for the same rows, so they go together again whatever `maxLength` has become. */
  const repeats = new Map<Repeat, Batch>();
  let fixed: Batch['target'] | undefined;
  let open: Batch | undefined;
  let place = -1;
  try {
    for await (const texts of textsOf(table, ledger, context.run.stop)) {
      for (const given of texts) {
        const action = actions[ledger.steps[++place] ?? STEP.skip];
        if (!action) continue;
        const known = action !== 'created' || given === '' ? await rememberedAt(place) : undefined;
        const text = given || (known?.row ?? '{}');
        const references = known
          ? exporting.references.withRemote(parseJson(known.remote ?? 'null'))
          : exporting.references;
        const isFixed = action === 'created' && !references.readsRow;
        const target = (isFixed && fixed) || targetOf(exporting, action, references, text);
        if (isFixed) fixed = target;
        const repeat = ledger.repeats.size > 0 ? ledger.repeats.get(place) : undefined;
        if (open && (repeat || open.action !== action || !isSameTarget(open.target, target))) {
          yield open;
          open = undefined;
        }
        const batch = (repeat ? repeats.get(repeat) : open) ?? {
          ...{ action, places: [], texts: [], target, references },
          ...{ key: repeat?.token ?? undefined, lacksRemote: known?.remote === null },
        };
        batch.places.push(place);
        batch.texts.push(text);
        const isFull = batch.places.length >= (repeat?.places.length ?? requests[action].maxLength);
        if (repeat) repeats.set(repeat, batch);
        else open = isFull ? undefined : batch;
        if (isFull) yield batch;
      }
    }
    if (open) yield open;
  } finally {
    await remembered?.return(undefined);
  }
}
