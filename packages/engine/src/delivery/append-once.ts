import { type Ranges, splitRows, type Table } from '@penstock/tables';
import { hashParts } from '../hash.ts';
import type { Built, NodeContext } from '../run/context.ts';
import { Ledger } from './ledger.ts';
import { rangesOf, rangesWhere } from './ranges.ts';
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

type Due = Pick<Load, 'rows' | 'id'> & Partial<Pick<Load, 'receipt' | 'isResent'>>;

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
    const load = async (table: Table, { rows, id, receipt, isResent = false }: Due): Promise<void> => {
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
      const repeats = [...new Set(ledger.repeats.values())].map(({ places, token, receipt, attempt }): Due => {
        const isResent = (attempt ?? 0) < run.snapshot.resendBefore;
        return { rows: rangesOf(places), id: token ?? '', receipt: receipt ?? undefined, isResent };
      });
      const rest = rangesWhere(
        ledger.steps.map((step, place) => Number(step === STEP.send && !ledger.repeats.has(place))),
      );
      const fresh = (rest.length > 0 || input.table.rowCount === 0 ? split(rest) : []).map(
        (rows, number): Due => ({ rows, id: hashParts(run.id, context.node.id, run.lease.number, number) }),
      );
      const due = [...repeats, ...fresh];
      const partOf = new Int32Array(input.table.rowCount).fill(-1);
      for (const [part, { rows }] of due.entries())
        for (const [from, count] of rows) partOf.fill(part, from, from + count);
      for await (const [part, table] of splitRows(input.table, { count: due.length, partOf }, io))
        await load(table, due[part] as Due);
    } finally {
      ledger.tell();
      report.delivered = hadDelivered || (doubles && ledger.hasSent);
    }
  });
}
