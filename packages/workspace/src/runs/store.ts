import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { stat, unlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import {
  isActive,
  PenstockError,
  REPORT_VERSION,
  type RequestRecord,
  type RunMode,
  type RunReport,
  stringifyJson,
} from '@penstock/model';
import { listFolder, replaceFile, unlessMissing } from '../atomic.ts';
import { readStored } from '../stored.ts';
import {
  isRunId,
  leaseFolder,
  modelFolder,
  nodeFolder,
  runFolder,
  runIdIn,
  runIdOf,
  runNumberOf,
  tableFolder,
} from './layout.ts';
import { Lease, type LeaseHolder, type LeaseTerms } from './lease.ts';
import { endReport } from './outcome.ts';
import { type RequestSelection, readRequests } from './request-log.ts';
import { readSpooled } from './spool.ts';

const REPORT = 'report.json';
const CANCEL = 'cancel';

/** The runs, dry runs and previews of a workspace, as any process may see them. */
export class RunStore {
  constructor(private readonly workspace: string) {}

  folder(runId: string): string {
    return runFolder(this.workspace, runId);
  }

  /** Ids of a model's runs, or of its previews and dry runs, newest first. */
  ids(model: string, kind: 'runs' | 'previews'): Promise<string[]> {
    return idsIn(modelFolder(this.workspace, model), kind);
  }

  /** Changes whenever one of a model's runs starts, resumes or is pruned, since each adds to its folder or takes from it. */
  modelStamp(model: string): Promise<string | undefined> {
    return stampOf(modelFolder(this.workspace, model));
  }

  /** Changes whenever a run's report is written. */
  reportStamp(runId: string): Promise<string | undefined> {
    return stampOf(path.join(this.folder(runId), REPORT));
  }

  /** Runs are numbered, since the clocks of two machines cannot say which came last. */
  async newId(model: string, mode: RunMode): Promise<string> {
    const [last] = mode === 'run' ? await this.ids(model, 'runs') : [];
    const number = runNumberOf(last ?? '') + 1;
    const name = mode === 'run' ? `r${String(number).padStart(6, '0')}` : `p${Date.now()}`;
    return runIdOf(path.join(modelFolder(this.workspace, model), `${name}-${randomBytes(6).toString('hex')}`));
  }

  /** Runs of one model or of all, newest first, without previews and dry runs. */
  async list(model?: string): Promise<RunReport[]> {
    if (model !== undefined) return this.readAll(await this.ids(model, 'runs'));
    const ids = await this.idsOfEach();
    return (await this.readAll(ids.flat())).sort((a, b) => b.startedAt.localeCompare(a.startedAt));
  }

  /** The last run of each model and environment, where its report can be read. */
  async lastOfEach(): Promise<RunReport[]> {
    const reports: RunReport[] = [];
    for (const [id] of await this.idsOfEach()) {
      const report = id && (await this.read(id).catch(() => undefined));
      if (report) reports.push(report);
    }
    return reports;
  }

  async last(model: string): Promise<RunReport | undefined> {
    for (const id of await this.ids(model, 'runs')) {
      const report = await this.read(id);
      if (report) return report;
    }
    return undefined;
  }

  async latestPreviews(model: string): Promise<RunReport[]> {
    return this.readAll(await this.ids(model, 'previews'));
  }

  /** A run whose process is gone shows as interrupted, though nobody was left to write that. */
  async read(runId: string): Promise<RunReport | undefined> {
    const report = await this.readAsStored(runId);
    if (!report || !isActive(report)) return report;
    const holder = await Lease.holder(leaseFolder(this.folder(runId)));
    if (holder.alive && holder.runId === runId) return report;
    // It may have ended, and released its lease, between the two looks.
    const again = await this.readAsStored(runId);
    return again && isActive(again) ? { ...endReport(again, 'interrupted'), endedAt: undefined } : again;
  }

  readAsStored(runId: string): Promise<RunReport | undefined> {
    return readStored<RunReport>(path.join(this.folder(runId), REPORT), REPORT_VERSION);
  }

  /** Follows `holder` as the one who may write the run. Undefined where someone else was quicker. */
  async takeLease(holder: LeaseHolder, terms: LeaseTerms): Promise<Lease | undefined> {
    const folder = this.folder(terms.runId);
    const lease = await Lease.take(leaseFolder(folder), holder, terms);
    // A holder that froze in the middle of a write must find nothing to put in place when it wakes.
    const drafts = lease ? (await listFolder(folder)).filter((name) => name.endsWith('.draft')) : [];
    for (const name of drafts) await unlink(path.join(folder, name)).catch(() => undefined);
    return lease;
  }

  async write(report: RunReport, lease?: Lease): Promise<void> {
    await replaceFile(path.join(this.folder(report.id), REPORT), async (draft) => {
      await writeFile(draft, `${stringifyJson(report)}\n`);
      lease?.check();
    }).catch((error: unknown) => {
      lease?.check();
      throw error;
    });
  }

  tableDir(runId: string, nodeId: string): string {
    return tableFolder(nodeFolder(this.folder(runId), nodeId));
  }

  async requests(
    runId: string,
    nodeId: string,
    selection: RequestSelection,
  ): Promise<{ total: number; requests: RequestRecord[] }> {
    const { total, requests } = await readRequests(nodeFolder(this.folder(runId), nodeId), selection);
    return { total, requests: requests.map(({ reply: _place, ...record }) => record) };
  }

  async reply(
    runId: string,
    nodeId: string,
    number: number,
    maxBytes: number,
  ): Promise<{ bytes: Uint8Array; size: number; contentType?: string } | undefined> {
    const folder = nodeFolder(this.folder(runId), nodeId);
    const [request] = (await readRequests(folder, { offset: number - 1, limit: 1 })).requests;
    if (!request?.reply) return undefined;
    const contentType = request.replyHeaders?.['content-type'];
    return { bytes: readSpooled(folder, request.reply, maxBytes), size: request.reply.size, contentType };
  }

  /** Whichever process runs it sees this within a moment. A run that has not started is cancelled at once. */
  async requestCancel(runId: string): Promise<void> {
    const report = await this.read(runId);
    if (!report || !isActive(report)) return;
    await writeFile(this.cancelFile(runId), '');
    const { state } = await Lease.holder(leaseFolder(this.folder(runId)));
    if (state !== 'running') await this.settle(runId, 'cancelled');
  }

  cancelFile(runId: string): string {
    return path.join(this.folder(runId), CANCEL);
  }

  isCancelRequested(runId: string): boolean {
    return existsSync(this.cancelFile(runId));
  }

  /** Ends a run whose own process cannot: it died, was killed or never came. That process may send nothing more. */
  async settle(
    runId: string,
    status: 'cancelled' | 'failed',
    error?: string,
    amend?: (report: RunReport) => Promise<RunReport>,
  ): Promise<void> {
    const holder = await Lease.holder(leaseFolder(this.folder(runId)));
    if (holder.runId !== runId) return;
    const lease = await this.takeLease(holder, { runId, state: 'running', seconds: 10 });
    if (!lease) return this.settle(runId, status, error, amend);
    try {
      const report = await this.readAsStored(runId);
      if (report && isActive(report))
        await this.write({ ...endReport((await amend?.(report)) ?? report, status), error }, lease);
    } finally {
      await lease.release();
    }
  }

  /** Gives up on a run's failed or doubtful rows: it no longer blocks a new run, and may be pruned. */
  async dismiss(runId: string): Promise<void> {
    const report = await this.read(runId);
    if (!report) throw new PenstockError(`There is no run ${runId}.`);
    if (isActive(report)) throw new PenstockError('That run is still running. Cancel it first.');
    await this.write({ ...report, dismissed: true, unresolved: false });
  }

  private async idsOfEach(): Promise<string[][]> {
    const root = path.join(this.workspace, 'runs');
    const keys = (await listFolder(root)).filter((name) => /^[0-9a-f]+$/.test(name));
    return Promise.all(keys.map((key) => idsIn(path.join(root, key), 'runs')));
  }

  private async readAll(ids: string[]): Promise<RunReport[]> {
    const reports: RunReport[] = [];
    for (const id of ids) {
      const report = await this.read(id);
      if (report) reports.push(report);
    }
    return reports;
  }
}

async function stampOf(file: string): Promise<string | undefined> {
  const found = await unlessMissing(stat(file));
  return found && `${found.ino} ${found.nlink} ${found.size} ${found.ctimeMs}`;
}

async function idsIn(folder: string, kind: 'runs' | 'previews'): Promise<string[]> {
  const names = (await listFolder(folder)).filter((name) => name.startsWith(kind === 'runs' ? 'r' : 'p'));
  const numberOf = (name: string): number => Number.parseInt(name.slice(1), 10);
  names.sort((a, b) => numberOf(b) - numberOf(a));
  const key = path.basename(folder);
  return names.map((name) => runIdIn(key, name)).filter(isRunId);
}
