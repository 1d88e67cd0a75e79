import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { type Column, hasGaps, isIncremental, type ModelNode, marksReadBy, type NodeReport } from '@penstock/model';
import { listFolder, nodeFolder, tableFolder } from '@penstock/workspace';
import { refuseIncomplete } from '../delivery/modes.ts';
import { notStored, StoredReplies } from '../freshness/stored-replies.ts';
import { hashParts } from '../hash.ts';
import type { Built, Input, NodeContext, RunContext } from './context.ts';
import { isBelowExporter, partInOlderRun } from './older-runs.ts';
import { clearResult, findResult, keepResult, linkFolder, type NodeResult } from './results.ts';

export type Finished = Built & Pick<NodeResult, 'marks' | 'gaps' | 'inherited'> & Pick<NodeTask, 'entering'>;

export interface NodeTask {
  node: ModelNode;
  report: NodeReport;
  /** Every entering pipe, those that only order too. */
  entering: Input[];
  rowLimit: number;
  knownColumns: Column[] | undefined;
  /** The folder of the preview whose result may stand in. */
  earlierPreview: string | undefined;
  /** The folders of the previews whose replies it may read again. */
  earlierReplies?: string[] | undefined;
  /** It runs a second time, in a folder of this name. */
  repeatedAs?: string;
  /** The node and all that enters it are as a run of version 1 left them. */
  isAsUpgraded?: boolean;
}

const MOST_WARNINGS = 30;

/** Runs a node, or takes the result that it already has. Undefined where it was skipped. */
export async function runNode(run: RunContext, task: NodeTask): Promise<Finished | undefined> {
  const { node, report, entering, rowLimit } = task;
  const folder = nodeFolder(run.folder, task.repeatedAs ?? node.id);
  const destination = run.destinations.of(node.id);
  const definition = run.model.catalog.of(node);
  const cacheKey = hashParts(
    report.fingerprint,
    String(rowLimit),
    entering.map(({ hash }) => hash),
    [...marksReadBy(node, run.model.catalog), ...(isIncremental(node) ? [node.id] : [])].map(
      (id) => run.isLast && run.marks.versionOf(id),
    ),
    definition.reads !== undefined && run.snapshot.readSince,
    destination && [destination.state.address, run.isLast && destination.state.epoch],
  );
  const address = definition.requests ? undefined : destination?.state.address;
  const reused = await reuse(run, task, folder, { cacheKey, address });
  const standsAside = !run.isLast && partInOlderRun(node, run) === 'stands aside';
  if (standsAside && reused && isBelowExporter(node, run.model))
    report.warnings = [...report.warnings, 'It was not written again, since a later run may have written newer rows.'];
  if (reused) return reused;
  if (standsAside) {
    report.skipped = 'a later run may have written newer rows';
    return undefined;
  }

  const scratchDir = path.join(folder, `work-${run.lease.number}`);
  run.lease.check();
  for (const name of await listFolder(folder))
    if (name.startsWith('work-')) await rm(path.join(folder, name), { recursive: true, force: true });
  await clearResult(folder);
  await mkdir(scratchDir, { recursive: true });
  const inputs = entering.filter(({ pipe }) => pipe.kind !== 'after');
  const inherited = report.incomplete;
  const context: NodeContext = {
    ...{ node, run, inputs, folder, report, rowLimit },
    recalls: task.repeatedAs !== undefined,
    isHeldBack: task.repeatedAs !== undefined || run.mode !== 'run',
    driving: inputs.find(({ pipe }) => pipe.kind === 'push'),
    tableDir: path.join(scratchDir, 'table'),
    io: { scratchDir, signal: run.stop, warn: warner(run, report), knownColumns: task.knownColumns },
  };
  const previews = (task.earlierReplies ?? []).map((preview) => nodeFolder(preview, node.id));
  const replies =
    run.mode === 'preview' && definition.requests?.(node).isReadOnly
      ? await StoredReplies.open(context, previews)
      : undefined;
  const started = performance.now();
  try {
    refuseIncomplete(context);
    if (run.snapshot.preview?.stored && definition.reads === 'server' && !definition.requests) throw notStored();
    const { table, marks, gaps, source } = await run
      .runtimeOf(node)
      .run(replies?.context ?? context)
      .finally(async () => {
        report.milliseconds += Math.round(performance.now() - started);
        report.waiting = undefined;
        await replies?.save();
      });
    if (!table) return undefined;
    const incomplete = report.incomplete && run.secrets.redact(report.incomplete);
    Object.assign(report, { rows: table.rowCount, columns: table.columns, incomplete });
    const settled = report.incomplete === inherited && !hasGaps({ ...report, incomplete: undefined });
    const hash = source === undefined ? randomUUID() : hashParts(cacheKey, source);
    const result: NodeResult = {
      version: 2,
      stamp: cacheKey,
      address,
      token: hash,
      settled,
      report: { ...report, status: 'done' },
      marks,
      gaps,
    };
    run.lease.check();
    return { table: await keepResult(folder, table, result), hash, marks, gaps, entering };
  } finally {
    await rm(scratchDir, { recursive: true, force: true });
  }
}

async function reuse(
  run: RunContext,
  task: NodeTask,
  folder: string,
  { cacheKey, address }: { cacheKey: string; address: string | undefined },
): Promise<Finished | undefined> {
  const { node, report, entering } = task;
  const part = run.isLast ? 'runs' : partInOlderRun(node, run);
  // A file may have been corrected since, and reading it again spends nobody's quota.
  if (run.model.catalog.of(node).reads === 'files' && part === 'runs') return undefined;
  const holds = (result: NodeResult): boolean => {
    if (part !== 'runs') return (result.address ?? address) === address;
    return result.inherited ? task.isAsUpgraded === true : result.stamp === cacheKey;
  };
  const candidate =
    run.mode === 'run' ? folder : task.earlierPreview && nodeFolder(task.earlierPreview, task.repeatedAs ?? node.id);
  const found = candidate && (await findResult(candidate, holds));
  if (!found) return undefined;
  const { result, table } = found;
  const { token: hash, marks, gaps, inherited } = result;
  // What a load would change depends on the database too.
  if (run.mode !== 'run' && result.report.load) return undefined;
  const hasOpenRows = !result.report.plan && result.report.doubtfulRows + (result.report.withheldRows ?? 0) > 0;
  if (!result.settled && (part === 'runs' || hasOpenRows)) return undefined;
  if (candidate !== folder) await linkFolder(candidate, folder);
  Object.assign(report, result.report, { id: node.id }, candidate === folder ? {} : { reused: true });
  return { table: { ...table, dir: tableFolder(folder) }, hash, marks, gaps, inherited, entering };
}

function warner({ secrets }: RunContext, { warnings }: NodeReport): (message: string) => void {
  const room = warnings.length + MOST_WARNINGS;
  return (message) => {
    if (warnings.length > room) return;
    const shown = warnings.length === room ? 'Further warnings are not listed.' : secrets.redact(message);
    if (!warnings.includes(shown)) warnings.push(shown);
  };
}
