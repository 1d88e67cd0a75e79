import path from 'node:path';
import { keepRows, type Ranges, type Table } from '@penstock/tables';
import { hashParts } from '../hash.ts';
import type { Built, NodeContext } from '../run/context.ts';
import { Ledger } from './ledger.ts';
import { placesIn, rangesOf, rangesWhere, sizeOf } from './ranges.ts';
import { STEP } from './steps.ts';
import { newRunWouldDouble } from './tracing.ts';
import { upgradeLedger } from './upgrade.ts';

/** Rows that are added all or nothing. */
export interface Load {
  table: Table;
  rows: Ranges;
  /** The same when a load whose end was not heard of is tried again. */
  id: string;
  /** What `beforeCommit` got that time. The load must then find out whether it has been made. */
  receipt: string | undefined;
  /** The user has asked for it again, so it is to be made if its fate cannot be found out. */
  isResent: boolean;
  /** To be awaited before the load can take effect. */
  beforeCommit(receipt: string): Promise<void>;
  /** Takes `beforeCommit` back, where it is certain that no try has taken effect. */
  afterRefusal(): void;
}

/** Settles the loads that an earlier attempt left in doubt, then appends the rows that no load has had. */
export async function appendOnce(
  context: NodeContext,
  input: Built,
  append: (load: Load) => Promise<void>,
  split: (rows: Ranges) => Ranges[] = (rows) => [rows],
): Promise<void> {
  const { run, report, io } = context;
  await upgradeLedger(context);
  await Ledger.use(context, input, { repeatsAreSafe: false, repeatsWith: 'any' }, async (ledger) => {
    const [doubles, hadDelivered] = [newRunWouldDouble(context), report.delivered];
    const load = async (rows: Ranges, id: string, receipt?: string, isResent = false): Promise<void> => {
      const isWhole = sizeOf(rows) === input.table.rowCount;
      const table = isWhole
        ? input.table
        : await keepRows(input.table, path.join(io.scratchDir, 'load'), placesIn(rows));
      const beforeCommit = async (receipt: string): Promise<void> => {
        ledger.record(rows, { state: 'unknown', token: id, receipt });
        const saving = doubles && !report.delivered;
        report.delivered ||= doubles;
        await Promise.all([ledger.flush(), saving && run.saveReport()]);
        run.lease.check();
      };
      const afterRefusal = (): void => ledger.record(rows, { state: 'refused' });
      await append({ table, rows, id, receipt, isResent, beforeCommit, afterRefusal });
      ledger.record(rows, { state: 'delivered' });
    };
    try {
      for (const { places, token, receipt, attempt } of new Set(ledger.repeats.values()))
        await load(rangesOf(places), token ?? '', receipt ?? undefined, (attempt ?? 0) < run.snapshot.resendBefore);
      const rest = rangesOf(
        [...placesIn(rangesWhere(ledger.steps, STEP.send))].filter((place) => !ledger.repeats.has(place)),
      );
      for (const [number, rows] of (rest.length > 0 || input.table.rowCount === 0 ? split(rest) : []).entries())
        await load(rows, hashParts(run.id, context.node.id, run.lease.number, number));
    } finally {
      ledger.tell();
      report.delivered = hadDelivered || (doubles && ledger.hasSent);
    }
  });
}
