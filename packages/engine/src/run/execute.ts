import { isActive, PenstockError, type RunReport } from '@penstock/model';
import { warmUp } from '@penstock/tables';
import { Lease, leaseFolder, RunStore } from '@penstock/workspace';
import type { Connectors } from '../connectors.ts';
import { Attempt, type ExecuteOptions } from './attempt.ts';
import { type PrepareOptions, prepareRun } from './prepare.ts';
import { alreadyRunning } from './refusals.ts';
import { carriedOver } from './reports.ts';

const LEASE_SECONDS = 30;

export async function runModel(connectors: Connectors, options: PrepareOptions & ExecuteOptions): Promise<RunReport> {
  warmUp();
  return executeRun(connectors, options.workspace, (await prepareRun(connectors.catalog, options)).id, options);
}

/** Carries out a prepared run, or takes up one whose process is gone. It gives the report however the run ends. */
export async function executeRun(
  connectors: Connectors,
  workspace: string,
  runId: string,
  options: ExecuteOptions = {},
): Promise<RunReport> {
  warmUp();
  const store = new RunStore(workspace);
  const holder = await Lease.holder(leaseFolder(store.folder(runId)));
  const report = await store.read(runId);
  if (!report) throw new PenstockError(`There is no run ${runId}.`);
  const isOpen = isActive(report) || (report.status === 'interrupted' && !report.dismissed);
  if (!isOpen || holder.runId !== runId) return report;
  if (holder.alive && holder.state === 'running') throw alreadyRunning(holder);
  const lease = await store.takeLease(holder, {
    runId,
    state: 'running',
    seconds: options.leaseSeconds ?? LEASE_SECONDS,
  });
  if (!lease) return executeRun(connectors, workspace, runId, options);
  try {
    const nodes = report.nodes.map(carriedOver);
    const running: RunReport = {
      ...report,
      status: 'running',
      endedAt: undefined,
      attempts: report.attempts + 1,
      nodes,
    };
    const ended = await new Attempt(connectors, workspace, lease, running, options).run();
    options.onReport?.(ended);
    return ended;
  } finally {
    await lease.release();
  }
}
