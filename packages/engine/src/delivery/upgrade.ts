import { rename } from 'node:fs/promises';
import path from 'node:path';
import { type Catalog, canonicalJson, type ModelDocument, type NodeDocument, PenstockError } from '@penstock/model';
import { openTable, type Ranges, type RequestOutcome } from '@penstock/tables';
import {
  Journal,
  nodeFolder,
  numbersIn,
  RunStore,
  readSnapshot,
  readSpooled,
  runNumberOf,
  type Spooled,
} from '@penstock/workspace';
import type { NodeContext, RunContext } from '../run/context.ts';
import type { Destination } from './destinations.ts';
import { Ledger } from './ledger.ts';

// What a run of version 1 left in its own folder, read for the last time.

interface Batch {
  rows: Ranges;
  outcome: Pick<RequestOutcome, 'state' | 'status' | 'error' | 'receipt'> & {
    key?: string;
    response?: string | Spooled;
    attempt: number;
  };
}

interface Sent {
  folder: string;
  batches: Batch[];
}

/** With `input`, row numbers from here on count in that table. `absent` are sent rows of earlier ones. */
interface JournalEntry {
  input?: { folder: string; token: string; absent: Sent[] };
  batches: Batch[];
}

/** Where a node sends, as it is spelled. */
export function spelledTarget(node: NodeDocument, catalog: Catalog): string {
  const { connection, url = '', query = [], table, path } = node;
  return canonicalJson([node.type, connection, url, catalog.find(node)?.computes ? [] : query, table, path]);
}

/** A run of version 1, and the delivery that its rows belong to. */
interface Former extends Pick<RunContext, 'number' | 'folder'> {
  document: ModelDocument | undefined;
  delivery: string;
}

/** Enters an exporter's journal in its destination's record. An older run needs those of the runs after it too. */
export async function upgradeLedger(context: NodeContext): Promise<void> {
  const { run, node, isHeldBack } = context;
  const destination = run.destinations.of(node.id);
  if (!run.snapshot.upgraded || isHeldBack || !destination) return;
  const store = new RunStore(run.workspace);
  const later = (await store.list(run.identity)).filter(({ id }) => runNumberOf(id) > run.number);
  for (const [place, { id, status }] of later.entries()) {
    // The last run may yet be resumed, and its incremental rows then belong to the open delivery.
    if (place === 0 && status !== 'done' && destination.isIncremental) continue;
    const [number, folder] = [runNumberOf(id), store.folder(id)];
    const { upgraded } = await readSnapshot(folder, run.vault);
    await enter(context, destination, { number, folder, document: upgraded, delivery: `run-${number}-0` });
  }
  await enter(context, destination, { ...run, document: run.snapshot.upgraded, delivery: destination.delivery });
}

async function enter(
  context: NodeContext,
  destination: Destination,
  { document, number, delivery, ...former }: Former,
): Promise<void> {
  const { run, node } = context;
  const isItself = ({ id }: NodeDocument): boolean =>
    id === node.id || !run.model.nodes.some((other) => other.id === id);
  const old = document?.nodes.find(
    (each) => isItself(each) && spelledTarget(each, run.model.catalog) === spelledTarget(node, run.model.catalog),
  );
  if (!old) return;
  // A resume gives a renamed node's folder its new name.
  const folder = nodeFolder(former.folder, number === run.number ? node.id : old.id);
  let inputs: (Sent & { token?: string })[] = [];
  for await (const { entry } of Journal.read<JournalEntry>(folder, run.vault)) {
    if (entry.input) inputs = [...entry.input.absent.toReversed(), { ...entry.input, batches: [] }];
    for (const batch of entry.batches) inputs.at(-1)?.batches.push(batch);
  }
  const quiet = { ...context, run: { ...run, number }, io: { ...context.io, warn: () => undefined } };
  for (const { folder: name, token = name, batches } of inputs) {
    const table = await openTable(path.join(folder, name));
    if (!table)
      throw new PenstockError('The rows that this run had sent are no longer on disk.', {
        code: 'run-damaged',
        remedy: 'Start over with --restart.',
      });
    await Ledger.use(
      quiet,
      { table, hash: token },
      { repeatsAreSafe: true, destination: { ...destination, delivery } },
      async (ledger) => {
        for (const { rows, outcome } of batches) {
          const { state, status, error, receipt, attempt, key, response } = outcome;
          const text = typeof response === 'object' ? readSpooled(folder, response).toString() : response;
          ledger.record(rows, { state, status, error, receipt, attempt, token: key, response: text });
        }
      },
    );
  }
  // The first to go is the one that names the input, without which the rest says nothing.
  for (const attempt of await numbersIn(folder, 'journal'))
    await rename(path.join(folder, `journal-${attempt}`), path.join(folder, `upgraded-journal-${attempt}`));
}
