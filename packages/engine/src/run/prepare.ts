import { rm } from 'node:fs/promises';
import path from 'node:path';
import {
  type Catalog,
  type ConnectionDocument,
  currentName,
  inEnvironment,
  isJsonObject,
  type JsonObject,
  type ModelDocument,
  progressKey,
  type RunMode,
  type RunReport,
  requireValidModel,
  resolveDefaults,
  settleParams,
} from '@penstock/model';
import {
  Lease,
  leaseFolder,
  openVault,
  RunStore,
  readSnapshot,
  runNumberOf,
  type Snapshot,
  wouldDouble,
  writeSnapshot,
} from '@penstock/workspace';
import { reopenDeliveries } from '../delivery/commit.ts';
import { refusePartialRestart, resumedSelection, selectedNodes } from './branches.ts';
import { PREVIEW_ROWS, previewedPart } from './preview.ts';
import { alreadyRunning } from './refusals.ts';
import { queuedReport } from './reports.ts';
import { followEdits, refuseOtherEnvironment, resumedParams, runToResume } from './resuming.ts';
import { callWebhookOfDeadRun } from './webhook.ts';

export interface PrepareOptions {
  workspace: string;
  /** May be left out with `runId`; that run's own model is then used. */
  document?: unknown;
  /** The model's id, or else its file's path. */
  identity: string;
  filesDir: string;
  mode: RunMode;
  trigger: RunReport['trigger'];
  params?: JsonObject;
  /** One of the model's environments. With `runId`, that run's own unless given. */
  environment?: string | undefined;
  /** Runs just these nodes and what feeds them. */
  only?: string[] | undefined;
  /** Continues the last run, unless that was clean. */
  resume?: boolean;
  /** Continues this run. */
  runId?: string;
  /** Continues, and sends the rows in doubt again too. */
  resend?: boolean;
  /** Starts a new run even though that sends delivered rows again. */
  restart?: boolean;
  /** Starts without marks. */
  full?: boolean;
  /** The run waits its turn even if this process ends, as a queue holds it. */
  detached?: boolean;
  /** The instant that the run takes for now, in place of the clock's. */
  startedAt?: string;
  /** For this run alone, in place of the workspace's. */
  connections?: Record<string, ConnectionDocument>;
  preview?: { target?: string; limit?: number; fresh?: boolean; stored?: boolean };
}

/** A slip in any environment stops a run. A preview minds only what it uses. */
function documentIn(environment: string | undefined, { document, mode }: PrepareOptions, catalog: Catalog): unknown {
  if (!isJsonObject(document)) return document;
  if (mode !== 'preview' && document.environments !== undefined) requireValidModel(document, catalog);
  return inEnvironment(document as unknown as ModelDocument, environment);
}

/** Checks that a run may start, and stores all that any process needs to carry it out. Nothing is sent yet. */
export async function prepareRun(catalog: Catalog, options: PrepareOptions): Promise<RunReport> {
  const { workspace, mode } = options;
  const store = new RunStore(workspace);
  const environment =
    options.environment ??
    (options.runId ? currentName(options.document, (await store.read(options.runId))?.environment) : undefined);
  const identity = progressKey(options, environment);
  const vault = await openVault();
  const given =
    options.document === undefined
      ? (await readSnapshot(store.folder(options.runId ?? ''), vault)).document
      : documentIn(environment, options, catalog);
  const written = mode === 'preview' ? previewedPart(given, options.preview?.target) : given;
  const { model } = requireValidModel(written, catalog);
  const document = resolveDefaults(written as ModelDocument);
  settleParams(model.params, options.params);
  const selected = selectedNodes(model, options.only);

  const newId = await store.newId(identity, mode);
  const holder = await Lease.holder(leaseFolder(store.folder(newId)));
  if (holder.alive) throw alreadyRunning(holder);
  const latest = await store.last(identity);
  const last = mode === 'run' ? latest : undefined;
  const startsAnew = options.runId === undefined && (options.restart || !(options.resume || options.resend));
  if (startsAnew && last && wouldDouble(last)) refusePartialRestart(last, model, selected);
  const resumed = mode === 'run' ? await runToResume(store, last, { ...options, identity }) : undefined;
  if (resumed) refuseOtherEnvironment(resumed, environment, options.document);
  const earlier = resumed && (await readSnapshot(store.folder(resumed.id), vault));
  const params = resumed && earlier ? resumedParams(resumed, earlier, model, options) : (options.params ?? {});
  const runId = resumed?.id ?? newId;
  const isLast = !resumed || resumed.id === last?.id;
  const only = resumed && earlier ? resumedSelection(resumed, earlier, model, { ...options, isLast }) : options.only;
  const lease = await store.takeLease(holder, {
    runId,
    state: options.detached ? 'detached' : 'waiting',
    seconds: 0,
  });
  if (!lease) return prepareRun(catalog, options);

  try {
    const inside = path.relative(workspace, options.filesDir);
    // Rows are resent as they were reported, unless that has been tried.
    const isFirstResend = options.resend && resumed?.status === 'partial' && !earlier?.resendBefore;
    const rereads = !isLast || (resumed?.stall?.rereads && !isFirstResend);
    const snapshot: Snapshot = {
      version: 2,
      document,
      modelIdentity: options.identity,
      params,
      filesDir: inside.startsWith('..') ? options.filesDir : inside,
      full: Boolean(options.full || earlier?.full),
      only,
      restart: earlier ? earlier.restart : options.restart,
      firstAttempt: earlier?.firstAttempt ?? lease.number,
      readSince: rereads ? lease.number : (earlier?.readSince ?? 0),
      // A preview or dry run plans as the next run would, which comes after all attempts so far.
      givenUpBefore: earlier?.givenUpBefore ?? (!latest?.dismissed ? 0 : last ? lease.number : Number.MAX_SAFE_INTEGER),
      upgraded: earlier?.upgraded,
      resendBefore: options.resend ? lease.number : (earlier?.resendBefore ?? 0),
      connections: options.connections ?? earlier?.connections ?? {},
      ...(mode === 'preview' && {
        preview: {
          target: options.preview?.target,
          limit: options.preview?.limit ?? PREVIEW_ROWS,
          fresh: Boolean(options.preview?.fresh),
          stored: options.preview?.stored,
        },
      }),
    };
    const previous =
      resumed && earlier && (await followEdits(store, resumed, earlier.document, snapshot.document, model));
    const report = queuedReport(
      { id: runId, identity, mode, trigger: options.trigger, only, environment, model, params },
      previous,
    );
    if (options.startedAt) report.startedAt = options.startedAt;
    if (!isLast) report.superseded = true;
    const folder = store.folder(runId);
    await writeSnapshot(folder, vault, snapshot);
    if (resumed) await rm(store.cancelFile(runId), { force: true });
    if (resumed && isLast)
      await reopenDeliveries(workspace, { identity, number: runNumberOf(runId), folder, snapshot });
    await store.write(report, lease);
    // The new run sends all of its rows again, so nothing of it is left to settle.
    if (!resumed && last && wouldDouble(last)) await store.dismiss(last.id);
    // Nobody saw it end, or it would have a time for that.
    if (last?.status === 'interrupted' && last.endedAt === undefined)
      await callWebhookOfDeadRun(catalog, workspace, last);
    return report;
  } catch (error) {
    await lease.release();
    throw error;
  }
}
