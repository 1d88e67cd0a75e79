import path from 'node:path';
import type { NodeRunner } from '@penstock/engine/runtime';
import {
  Ledger,
  newRunWouldDouble,
  noteDoubts,
  References,
  STEP,
  tableOfOneRow,
  upgradeLedger,
} from '@penstock/engine/runtime';
import { PenstockError, plural } from '@penstock/model';
import { keepRows, type Table, withOutcomes } from '@penstock/tables';
import { inOrder } from '../concurrency/in-order.ts';
import { afterWrites } from '../concurrency/turns.ts';
import { Sender } from '../requests/sender.ts';
import type { HttpExporter } from '../settings/nodes.ts';
import { isIdempotentAcrossRuns } from '../settings/request.ts';
import { type Batch, planBatches } from './batches.ts';
import { type Delivered, deliver, type ExportContext, type Packed, pack } from './deliver.ts';
import { requestsOf } from './requests.ts';
import { reportPlan, spareSharedRecords, syncedTable, syncOptions } from './sync.ts';

const HELD_REQUESTS = 1000;

type Step = Delivered & ReturnType<typeof spanOf>;

export const runHttpExporter: NodeRunner<HttpExporter> = (context) =>
  Sender.use(context, async (sender) => {
    const { node, run, report, io, recalls } = context;
    // The rows of an older run are out of date for a sync. What that run left open is in the record.
    const isOutdated = node.sync && run.mode === 'run' && !run.isLast;
    const input = context.driving ?? (await tableOfOneRow(context));
    const table = isOutdated ? await keepRows(input.table, path.join(io.scratchDir, 'none'), []) : input.table;
    const exporting: ExportContext = {
      ...{ context, sender, requests: requestsOf(node) },
      references: await References.load(context),
      columns: table.columns.map(({ name }) => name),
    };
    const options = {
      sync: await syncOptions(exporting, table),
      repeatsAreSafe: isIdempotentAcrossRuns(node),
      repeatsWith: node.idempotencyKey === undefined ? undefined : ('all' as const),
      updates: node.sync?.update !== false,
    };
    await upgradeLedger(context);
    return Ledger.use(context, { ...input, table }, options, async (ledger) => {
      report.expectedRows = ledger.steps.length;
      if (recalls) tellOfLostAnswers(exporting, ledger);
      else await reportPlan(exporting, ledger);
      if (!recalls) await spareSharedRecords(exporting, table, ledger);
      if (!recalls) await (run.mode === 'run' ? sendAll : holdBack)(exporting, table, ledger);
      return {
        table: await withOutcomes(await syncedTable(exporting, table, ledger), context.tableDir, ledger.outcomes(), io),
      };
    });
  });

function tellOfLostAnswers({ context: { node, io } }: ExportContext, { counts }: Ledger): void {
  if (!node.sync && counts.none > 0)
    io.warn(
      `"${node.id}" sent some of these rows in earlier runs, whose replies are not kept. Their _status and _response are null.`,
    );
}

/** Builds every request, so that its faults show, and lists the first of them. */
async function holdBack(exporting: ExportContext, table: Table, ledger: Ledger): Promise<void> {
  const { context, sender } = exporting;
  context.report.held = true;
  for await (const batch of planBatches(exporting, table, ledger)) {
    const packed = await pack(exporting, batch);
    if (packed.request instanceof PenstockError) {
      if (batch.action === 'removed' && batch.lacksRemote) continue;
      throw packed.request;
    }
    const request = sender.withKey(packed.request, sender.keyFor(batch.places[0]));
    if (++context.report.requests <= HELD_REQUESTS || context.intercept)
      sender.log.add({ ...sender.describe(request), ...spanOf(batch) });
  }
}

function spanOf({ places }: Batch): { firstRow: number; rowCount: number } {
  return { firstRow: places[0] ?? 0, rowCount: places.length };
}

async function sendAll(exporting: ExportContext, table: Table, ledger: Ledger): Promise<void> {
  const { context, sender } = exporting;
  const { node, run, io, report, driving } = context;
  noteDoubts(report, ledger.inDoubt, driving && { node: driving.pipe.from, rows: table.rowCount });
  const [doubles, hadDelivered] = [newRunWouldDouble(context), report.delivered];
  let saving: Promise<void> | undefined;
  /** The report says that rows may have been delivered before the first can be. */
  const onChange = async (): Promise<void> => {
    if (doubles) report.delivered = true;
    saving ??= run.saveReport();
    await saving;
  };
  const stands = (row: number): boolean => ledger.steps[row] === STEP.skip || ledger.steps[row] === STEP.wait;
  await sender.log.carryOver((row) => ledger.isSameInput && stands(row));
  const failing = new AbortController();
  // Each batch is packed while the one before is on the wire.
  async function* packed(): AsyncGenerator<Packed> {
    for await (const batch of planBatches(exporting, table, ledger)) {
      if (failing.signal.aborted) return;
      yield await pack(exporting, batch);
      await afterWrites();
    }
  }
  const unlogged = new Set<Step>();
  const log = (step: Step): void => {
    const { sent, error, ...span } = step;
    unlogged.delete(step);
    if (sent) sender.log.add({ ...sent, ...span, error: error && run.secrets.redact(error.message) });
  };
  const steps = inOrder<Packed, Step>(packed(), {
    concurrency: node.concurrency,
    signal: run.stop,
    bytesOf: () => 0,
    async *produce(batch, halt) {
      if (failing.signal.aborted) return;
      const delivered = await deliver(exporting, ledger, batch, { halt, onChange });
      // At once, and not when its turn comes, so that no further batch starts meanwhile.
      if (delivered.error && node.onError === 'fail') failing.abort();
      const step = { ...delivered, ...spanOf(batch) };
      unlogged.add(step);
      yield step;
    },
  });
  try {
    for await (const step of steps) {
      const { error, firstRow, rowCount } = step;
      log(step);
      report.rows = ledger.counts.delivered;
      report.failedRows = ledger.counts.refused;
      if (!error) continue;
      if (node.onError === 'fail') throw error;
      report.fixes ??= error.fixes;
      if (error.code === 'needs-grant') report.needsGrant = true;
      const rows = rowCount === 1 ? 'Row' : `${plural(rowCount, 'row')} from row`;
      io.warn(`${rows} ${firstRow + 1}: ${error.message}`);
    }
  } finally {
    // Those that were under way when the node failed or was stopped.
    for (const step of [...unlogged].sort((a, b) => a.firstRow - b.firstRow)) log(step);
    ledger.tell();
    report.rows = ledger.counts.delivered;
    report.delivered = doubles && (ledger.hasSent || (hadDelivered && !ledger.isSameInput));
  }
}
