import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { type Column, type ModelNode, type NodeReport, referencesOfNode } from '@penstock/model';
import { listFolder, nodeFolder, tableFolder } from '@penstock/workspace';
import { runNodeOfType } from '../nodes/runners.ts';
import { digest } from '../requests/draft.ts';
import type { Built, Input, NodeContext, RunContext } from './context.ts';
import { clearResult, findResult, keepResult, linkFolder, type NodeResult } from './results.ts';

export type Finished = Built & Pick<NodeResult, 'marks' | 'gaps'>;

export interface NodeTask {
  node: ModelNode;
  report: NodeReport;
  /** Every entering pipe, those that only order too. */
  entering: Input[];
  rowLimit: number;
  knownColumns: Column[] | undefined;
  /** The folder of the preview whose result may stand in. */
  earlierPreview: string | undefined;
  /** Keeps a result that has failed requests, where asking again could fetch what a later run has delivered. */
  keepsUnsettled: boolean;
}

const MOST_WARNINGS = 30;

/** Runs a node, or takes the result that it already has. Undefined where it was skipped. */
export async function runNode(run: RunContext, task: NodeTask): Promise<Finished | undefined> {
  const { node, report, entering, rowLimit } = task;
  const folder = nodeFolder(run.folder, node.id);
  const readsMarks =
    ('incremental' in node && node.incremental) || referencesOfNode(node).some(({ source }) => source === 'marks');
  const stamp = digest(
    report.fingerprint,
    String(rowLimit),
    entering.map(({ token }) => token),
    readsMarks && run.marks.version,
  );
  const reused = await reuse(run, task, folder, stamp);
  if (reused) return reused;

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
    driving: inputs.find(({ pipe }) => pipe.kind === 'push'),
    tableDir: path.join(scratchDir, 'table'),
    io: { scratchDir, signal: run.stop, warn: warner(run, report), knownColumns: task.knownColumns },
  };
  const started = performance.now();
  try {
    const {
      table,
      marks = [],
      gaps,
      source,
    } = await runNodeOfType(context).finally(() => {
      report.milliseconds += Math.round(performance.now() - started);
      report.waiting = undefined;
    });
    if (!table) return undefined;
    const incomplete = report.incomplete && run.secrets.redact(report.incomplete);
    Object.assign(report, { rows: table.rowCount, columns: table.columns, incomplete });
    const settled = report.incomplete === inherited && report.failedRows + report.doubtfulRows === 0;
    const token = source === undefined ? randomUUID() : digest(stamp, source);
    const result: NodeResult = {
      version: 1,
      stamp,
      token,
      settled,
      report: { ...report, status: 'done' },
      marks,
      gaps,
    };
    run.lease.check();
    return { table: await keepResult(folder, table, result), token, marks, gaps };
  } finally {
    await rm(scratchDir, { recursive: true, force: true });
  }
}

async function reuse(run: RunContext, task: NodeTask, folder: string, stamp: string): Promise<Finished | undefined> {
  const { node, report } = task;
  // A file may have been corrected since, and reading it again spends nobody's quota.
  if (node.type === 'file-collector' && !task.keepsUnsettled) return undefined;
  const candidate = run.mode === 'run' ? folder : task.earlierPreview && nodeFolder(task.earlierPreview, node.id);
  const found = candidate && (await findResult(candidate, stamp));
  if (!found) return undefined;
  const { result, table } = found;
  if (!result.settled && !(task.keepsUnsettled && node.type !== 'http-exporter')) return undefined;
  if (candidate !== folder) await linkFolder(candidate, folder);
  Object.assign(report, result.report, candidate === folder ? {} : { reused: true });
  return { table: { ...table, dir: tableFolder(folder) }, token: result.token, marks: result.marks, gaps: result.gaps };
}

function warner({ secrets }: RunContext, { warnings }: NodeReport): (message: string) => void {
  const room = warnings.length + MOST_WARNINGS;
  return (message) => {
    if (warnings.length > room) return;
    const shown = warnings.length === room ? 'Further warnings are not listed.' : secrets.redact(message);
    if (!warnings.includes(shown)) warnings.push(shown);
  };
}
