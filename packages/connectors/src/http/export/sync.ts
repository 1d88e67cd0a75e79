import { appendFile, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Ledger, LedgerOptions } from '@penstock/engine/runtime';
import { hashParts, parseRow, rowsOf, STEP, stretchesOf, unknownColumn } from '@penstock/engine/runtime';
import {
  canonicalJson,
  formatCount,
  type JsonObject,
  knownParams,
  nodesAbove,
  PenstockError,
  type Plan,
  plural,
  referencesOfNode,
  shorten,
  stringifyJson,
  whyRowsMayLack,
  withoutCredentials,
} from '@penstock/model';
import { openPage, type SyncAction, type Table, TableBuilder, withSyncColumns, writeTableFile } from '@penstock/tables';
import { draftRequest, identityOf } from '../requests/draft.ts';
import { ANY_REPLY, asRequestError } from '../requests/sender.ts';
import { ACTIONS } from './batches.ts';
import type { ExportContext } from './deliver.ts';

const SHOWN_CHANGES = 50;
const SHOWN_CELLS = 20;

/** What the body of an update takes from lookups and parameters. A row has changed if that has. */
async function extrasOf(
  { context, requests, references }: ExportContext,
  table: Table,
): Promise<[number, number, string][] | undefined> {
  const { run, driving } = context;
  const { body } = withoutCredentials({ body: requests.updated.body }, knownParams(run.params));
  const read = referencesOfNode(
    { ...requests.updated, url: '', query: [], headers: [], sync: undefined, body },
    run.model.catalog,
  ).filter(
    ({ source }) =>
      ![driving?.pipe.name, 'secrets', 'marks'].includes(source) &&
      !references.isRemote(source) &&
      !references.isRun(source),
  );
  if (read.length === 0) return undefined;
  const extras: [number, number, string][] = [];
  let place = 0;
  for await (const row of rowsOf(table, { signal: run.stop })) {
    let hash = 'unreadable';
    try {
      hash = hashParts(read.map((reference) => canonicalJson(references.for(row)(reference))).sort());
    } catch (error) {
      // The row's own request meets the same fault, and reports it.
      asRequestError(error, run.stop);
    }
    const last = extras.at(-1);
    if (last?.[2] === hash) last[1]++;
    else extras.push([place, 1, hash]);
    place++;
  }
  return extras;
}

/** Destinations below go by `_action`, so it shows what was done since they last had their turn. */
function shownSince({ node, run }: ExportContext['context']): number {
  const { since = 0 } = run.destinations.of(node.id)?.state ?? {};
  if (run.destinations.below(node.id).length > 0) return since;
  return run.mode === 'run' && run.isLast
    ? run.snapshot.firstAttempt
    : run.mode === 'run'
      ? run.lease.number
      : Number.MAX_SAFE_INTEGER;
}

export async function syncOptions(exporting: ExportContext, table: Table): Promise<LedgerOptions['sync']> {
  const { node, run, report, driving, io, recalls } = exporting.context;
  if (!node.sync) return undefined;
  const missing = node.key.find((name) => !table.columns.some((column) => column.name === name));
  if (missing !== undefined && table.rowCount > 0 && driving)
    throw new PenstockError(unknownColumn(driving, missing, 'The key').message, { field: 'key' });
  const mayLackRows = whyRowsMayLack(report) !== undefined;
  if (mayLackRows && node.sync.remove)
    io.warn(`Nothing is removed, since ${report.incomplete ? 'the input is incomplete' : report.dropped}.`);
  if (run.destinations.of(node.id)?.hasMoved)
    io.warn(
      'Its URL has changed, so this is another destination, in which every row is new. The old URL still has its record.',
    );
  const isPart = nodesAbove(node.id, run.model).some((other) => other.incremental ?? other.window);
  const isWhole = !isPart && !mayLackRows && !report.cut && !recalls && run.isLast;
  return {
    key: node.key,
    isWhole,
    shownSince: shownSince(exporting.context),
    removes: node.sync.remove !== undefined,
    extras: await extrasOf(exporting, table),
  };
}

async function changesOf({ context: { node, run } }: ExportContext, ledger: Ledger): Promise<Plan['changes']> {
  const shown = (value: unknown): string => shorten(run.secrets.redact(stringifyJson(value ?? null)), 120);
  const changes: Plan['changes'] = [];
  for await (const rows of ledger.entries?.syncedRows(ledger.steps.length) ?? []) {
    for (const { place, row, held } of rows) {
      if (ledger.steps[place] !== STEP.update) continue;
      const [now, before] = [parseRow(row), parseRow(held ?? '{}')];
      const cells = [...new Set([...Object.keys(now), ...Object.keys(before)])]
        .filter((column) => canonicalJson(now[column] ?? null) !== canonicalJson(before[column] ?? null))
        .slice(0, SHOWN_CELLS)
        .map((column) => ({ column, from: shown(before[column]), to: shown(now[column]) }));
      const key = node.key.map((name) => `${name} ${shown(now[name])}`).join(', ');
      if (changes.push({ key, cells }) >= SHOWN_CHANGES) return changes;
    }
  }
  return changes;
}

/** Puts the plan in the report, and refuses one that removes too much. */
export async function reportPlan(exporting: ExportContext, ledger: Ledger): Promise<void> {
  const { node, report, isHeldBack } = exporting.context;
  if (!node.sync) return;
  const changes = isHeldBack ? await changesOf(exporting, ledger) : [];
  const plan: Plan = { created: 0, updated: 0, removed: 0, unchanged: 0, waiting: 0, changes };
  for (const [, count, step] of stretchesOf(ledger.steps))
    plan[ACTIONS[step] ?? (step === STEP.wait ? 'waiting' : 'unchanged')] += count;
  report.plan = plan;
  const share = plan.removed / Math.max(ledger.held, plan.removed, 1);
  if (share <= node.sync.maxRemoved) return;
  const allowed = Math.ceil(share * 100) / 100;
  throw new PenstockError(
    `This would remove ${formatCount(plan.removed)} of ${plural(Math.max(ledger.held, plan.removed), 'known row')}, more than the share ${node.sync.maxRemoved} that sync.maxRemoved allows. Nothing was sent. Check that the input has all rows; if it does, raise sync.maxRemoved to ${allowed}.`,
    {
      field: 'sync',
      fixes: [
        { label: `Allow removing ${Math.round(allowed * 100)}% of the rows`, set: { 'sync.maxRemoved': allowed } },
      ],
    },
  );
}

/**
 * Spares the records that a row which is gone shares with one that is there. That happens where `remove` finds them by
 * other columns than the key, such as an address that has passed from one row to another.
 */
export async function spareSharedRecords(exporting: ExportContext, table: Table, ledger: Ledger): Promise<void> {
  const { context, requests, references } = exporting;
  const read = referencesOfNode({ ...requests.removed, sync: undefined }, context.run.model.catalog);
  const hasKey = context.node.key.every((name) => read.some(({ attribute }) => attribute === name));
  if (!ledger.steps.includes(STEP.remove) || hasKey || read.some(({ source }) => references.isRemote(source))) return;
  const removalOf = (row: JsonObject): string | undefined => {
    try {
      return identityOf(draftRequest(requests.removed, references.for(row)));
    } catch (error) {
      return void asRequestError(error, context.run.stop);
    }
  };
  const gone = new Map<string | undefined, number[]>();
  for await (const rows of ledger.entries?.syncedRows(table.rowCount) ?? []) {
    for (const { place, row } of rows.filter(({ place }) => ledger.steps[place] === STEP.remove)) {
      const removal = removalOf(parseRow(row));
      if (removal) gone.set(removal, [...(gone.get(removal) ?? []), place]);
    }
  }
  for await (const row of rowsOf(table, { signal: context.run.stop })) {
    for (const place of gone.get(removalOf(row))?.splice(0) ?? []) {
      ledger.steps[place] = STEP.skip;
      ledger.record([[place, 1]], { state: 'delivered', action: 'removed' });
    }
  }
}

/** The input, and after it the rows that only the record has. They are typed together, as the pages of a source are. */
async function withRemembered({ context: { io } }: ExportContext, table: Table, ledger: Ledger): Promise<Table> {
  if (ledger.steps.length === table.rowCount) return table;
  const file = path.join(io.scratchDir, 'rows.jsonl');
  const quiet = { scratchDir: io.scratchDir, signal: io.signal, warn: () => undefined };
  await writeTableFile(table, file, { format: 'jsonl', escapeFormulas: false }, quiet);
  for await (const rows of ledger.entries?.syncedRows(table.rowCount) ?? [])
    await appendFile(file, rows.map(({ place, row }) => (place < table.rowCount ? '' : `${row}\n`)).join(''));
  const source = { bytes: { size: (await stat(file)).size, path: file }, name: 'rows.jsonl' };
  const build = async (name: string, kept: Table['columns']): Promise<Table> => {
    const columns = Object.fromEntries(kept.map(({ name, type }) => [name, type]));
    const builder = new TableBuilder(path.join(io.scratchDir, name), { columns }, quiet);
    await builder.addPage(await openPage(source, ANY_REPLY, quiet));
    return builder.finish();
  };
  // JSON has no times. A remembered value may not fit what its column has become since.
  const times = table.columns.filter(({ type }) => type === 'date' || type === 'timestamp');
  return build('typed', times).catch((error: unknown) =>
    error instanceof PenstockError ? build('untyped', []) : Promise.reject(error),
  );
}

/** The rows of a sync with their `_action` and `_remote`. */
export async function syncedTable(exporting: ExportContext, table: Table, ledger: Ledger): Promise<Table> {
  const { node, io } = exporting.context;
  if (!node.sync) return table;
  function* actions(): Generator<[number, number, SyncAction]> {
    for (const [from, count, step] of stretchesOf(ledger.steps)) {
      const action = step === STEP.wait ? 'created' : ACTIONS[step];
      if (action) yield [from, count, action];
    }
  }
  const synced = { sheet: await ledger.readable(), shownSince: shownSince(exporting.context), actions: actions() };
  return withSyncColumns(
    await withRemembered(exporting, table, ledger),
    path.join(io.scratchDir, 'synced'),
    synced,
    io,
  );
}
