import { rename } from 'node:fs/promises';
import {
  canonicalJson,
  environmentNames,
  hasGaps,
  isDriven,
  isJsonObject,
  type JsonObject,
  type Model,
  type ModelDocument,
  type NodeDocument,
  PenstockError,
  type RunReport,
  refusedRows,
  secretParams,
  sendsRows,
  withoutCredentials,
} from '@penstock/model';
import { nodeFolder, type RunStore, type Snapshot, unlessMissing, wouldDouble } from '@penstock/workspace';
import { spelledTarget } from '../delivery/upgrade.ts';
import { hashParts } from '../hash.ts';
import type { PrepareOptions } from './prepare.ts';
import { RunRefusedError } from './refusals.ts';

/** An outage may pass, and the pages in hand are worth a few more tries. */
const STALLS_IN_AN_OUTAGE = 3;

/** The run that these options continue, or undefined for a new one. A new one that would double rows is refused. */
export async function runToResume(
  store: RunStore,
  last: RunReport | undefined,
  options: PrepareOptions,
): Promise<RunReport | undefined> {
  const { runId, resume, resend, restart, identity, trigger } = options;
  if (runId !== undefined) return chosenRun(await store.read(runId), last, options);
  if (!last || restart) return undefined;
  // Rows that a check left out make a run partial, but leave nothing to go on with.
  const isFinished =
    last.status === 'done' || (last.status === 'partial' && !last.nodes.some((node) => node.error || hasGaps(node)));
  if ((resume || resend) && !isFinished && !last.dismissed && (resend || !onlyWaits(last))) return last;
  if (resend) return (await store.list(identity)).find((run) => run.unresolved && isResumable(run));
  if (!wouldDouble(last)) return undefined;
  if (trigger === 'schedule' && last.status !== 'cancelled') return last;
  throw new RunRefusedError(
    `The last run of this model (${last.status}) had already delivered rows, which a new run would send again. Continue it with --resume, or send everything again with --restart.`,
    'would-double',
  );
}

/** Environments may share their progress, but a run that ended in another would forget what it has left to send. */
export function refuseOtherEnvironment(
  { environment: own }: RunReport,
  wanted: string | undefined,
  document: unknown,
): void {
  if (own === undefined || own === wanted || !isJsonObject(document) || !environmentNames(document).includes(own))
    return;
  throw new RunRefusedError(`The run to resume is one in "${own}". Resume it in that environment.`, 'would-double');
}

/** All that is left of it waits to be resent, and a new run would repeat nothing. The marks may then move on. */
const onlyWaits = ({ status, stall, delivered, nodes }: RunReport): boolean =>
  status === 'partial' &&
  (stall?.count ?? 0) > 1 &&
  !delivered &&
  nodes.every(({ failedRows, incomplete, error }) => failedRows === 0 && incomplete === undefined && !error);

/** Of a run that a later one has followed. */
const isResumable = ({ status, repeats, superseded }: RunReport): boolean =>
  superseded || (status === 'partial' && !repeats);

function chosenRun(
  run: RunReport | undefined,
  last: RunReport | undefined,
  { runId, identity }: PrepareOptions,
): RunReport {
  if (run?.model !== identity || run.mode !== 'run') throw new PenstockError(`This model has no run ${runId}.`);
  if (run.status === 'done')
    throw new PenstockError(`Run ${runId} delivered everything, so there is nothing to resume.`);
  if (run.id === last?.id || isResumable(run)) return run;
  throw new PenstockError(`A later run has taken the place of run ${runId}, so resuming it would send rows twice.`);
}

/** Whether an attempt got no further than the one before it, so that only the sources can bring a change. */
export function stallOf({ status, nodes, stall }: RunReport, retried: boolean): RunReport['stall'] {
  if (status !== 'failed' && status !== 'partial') return stall;
  const stuck = nodes.filter((node) => node.error || hasGaps(node));
  // With a refused row, timing decides which exporter fails first and how many rows get through beside it.
  const isRefused = stuck.some((node) => refusedRows(node) > 0);
  const signature = isRefused
    ? 'refused'
    : hashParts(stuck.map(({ id, fingerprint, rows, pages }) => [id, fingerprint, rows, pages]));
  const count = stall && (stall.signature === signature || status === 'partial') ? stall.count + 1 : 0;
  return { signature, count, rereads: count >= (retried && status === 'failed' ? STALLS_IN_AN_OUTAGE : 1) };
}

const hasSent = ({ nodes }: RunReport, { catalog }: Model): boolean =>
  nodes.some((node) => node.delivered || (sendsRows(catalog.find(node)) && node.rows > 0));

/** The parameters to go on with. Once rows have gone out, only a credential may change: other values mean another job. */
export function resumedParams(
  report: RunReport,
  earlier: Snapshot,
  model: Model,
  { params: given = {}, trigger }: PrepareOptions,
): JsonObject {
  const before = { ...earlier.document.params, ...earlier.params };
  const kept = Object.entries(earlier.params).filter(([name]) => Object.hasOwn(model.params, name));
  const params = { ...Object.fromEntries(kept), ...given };
  // A schedule runs with the defaults, and never with what someone typed for one run.
  const now = trigger === 'schedule' ? model.params : { ...model.params, ...params };
  const secret = secretParams(model, before);
  const changed = Object.keys(now).find(
    (name) => name in before && !secret.has(name) && canonicalJson(now[name]) !== canonicalJson(before[name]),
  );
  if (changed === undefined || !hasSent(report, model)) return params;
  throw new RunRefusedError(
    `The run to resume has delivered rows with ${changed} = ${canonicalJson(before[changed])}. Resume it with that value, or start a new run with --restart.`,
    'would-double',
  );
}

const requestOf = (node: NodeDocument): string => {
  const { connection, method, url, query = [], body } = node;
  return canonicalJson([connection, method, withoutCredentials({ url, query, body })]);
};

/** A node keeps its replies when its id is edited. A collector that has acted on rows must still be known by them. */
export async function followEdits(
  store: RunStore,
  report: RunReport,
  before: ModelDocument,
  now: ModelDocument,
  model: Model,
): Promise<RunReport> {
  const onlyIn = (document: ModelDocument, other: ModelDocument): NodeDocument[] =>
    document.nodes.filter((node) => !other.nodes.some(({ id }) => id === node.id));
  const [gone, added] = [onlyIn(before, now), onlyIn(now, before)];
  const renames = new Map<string, string>();
  for (const old of gone) {
    const isAlike = (node: NodeDocument): boolean =>
      spelledTarget(node, model.catalog) === spelledTarget(old, model.catalog);
    const [heir, rival] = added.filter(isAlike);
    if (!heir) continue;
    if (!rival && gone.filter(isAlike).length === 1) renames.set(old.id, heir.id);
    else if (report.nodes.some(({ id, delivered }) => id === old.id && delivered)) {
      throw new RunRefusedError(
        `Node "${old.id}" is gone, while "${heir.id}" is new and might send its rows again. Give it back its id to resume, or use --restart.`,
        'would-double',
      );
    }
  }
  for (const { id } of report.nodes.filter((node) => node.delivered && model.catalog.find(node)?.role === 'source')) {
    const old = before.nodes.find((node) => node.id === id);
    const node = now.nodes.find((each) => each.id === (renames.get(id) ?? id));
    if (!old || !node || !isDriven(node.id, model) || requestOf(old) === requestOf(node)) continue;
    throw new RunRefusedError(
      `The request of "${node.id}" has changed, so those that it has made would be made again. Undo the edit to resume, or make them all again with --restart.`,
      'would-double',
    );
  }
  const folder = store.folder(report.id);
  for (const [from, to] of renames) await unlessMissing(rename(nodeFolder(folder, from), nodeFolder(folder, to)));
  return { ...report, nodes: report.nodes.map((node) => ({ ...node, id: renames.get(node.id) ?? node.id })) };
}
