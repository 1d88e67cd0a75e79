import { rename } from 'node:fs/promises';
import {
  canonicalJson,
  type JsonObject,
  type Model,
  type ModelDocument,
  type NodeDocument,
  PenstockError,
  type RunReport,
  secretParams,
} from '@penstock/model';
import { nodeFolder, type RunStore, type Snapshot, unlessMissing, wouldDouble } from '@penstock/workspace';
import type { PrepareOptions } from './prepare.ts';
import { RunRefusedError } from './refusals.ts';

/** The run that these options continue, or undefined for a new one. A new one that would double rows is refused. */
export async function runToResume(
  store: RunStore,
  last: RunReport | undefined,
  options: PrepareOptions,
): Promise<RunReport | undefined> {
  const { runId, resume, resend, restart, identity } = options;
  if (runId !== undefined) return chosenRun(await store.read(runId), last, options);
  if (!last || restart) return undefined;
  if ((resume || resend) && last.status !== 'done' && !last.dismissed) return last;
  if (resend) return (await store.list(identity)).find(({ status, unresolved }) => unresolved && status === 'partial');
  if (!wouldDouble(last)) return undefined;
  throw new RunRefusedError(
    `The last run of this model (${last.status}) had already delivered rows, which a new run would send again. Continue it with --resume, or send everything again with --restart.`,
    'would-double',
  );
}

function chosenRun(
  run: RunReport | undefined,
  last: RunReport | undefined,
  { runId, identity }: PrepareOptions,
): RunReport {
  if (run?.model !== identity || run.mode !== 'run') throw new PenstockError(`This model has no run ${runId}.`);
  if (run.status === 'done')
    throw new PenstockError(`Run ${runId} delivered everything, so there is nothing to resume.`);
  if (run.id === last?.id || (run.status === 'partial' && !run.repeats)) return run;
  throw new PenstockError(`A later run has taken the place of run ${runId}, so resuming it would send rows twice.`);
}

/** The parameters to go on with. Once rows have gone out, only a credential may change: other values mean another job. */
export function resumedParams(report: RunReport, earlier: Snapshot, model: Model, given: JsonObject = {}): JsonObject {
  const before = { ...earlier.document.params, ...earlier.params };
  const secret = secretParams(model, before);
  const changed = Object.keys(given).find(
    (name) => name in before && !secret.has(name) && canonicalJson(given[name]) !== canonicalJson(before[name]),
  );
  if (
    changed !== undefined &&
    report.nodes.some(({ type, delivered, rows }) => delivered || (type === 'http-exporter' && rows > 0))
  ) {
    throw new RunRefusedError(
      `The run to resume has delivered rows with ${changed} = ${canonicalJson(before[changed])}. Resume it with that value, or start a new run with --restart.`,
      'would-double',
    );
  }
  const kept = Object.entries(earlier.params).filter(([name]) => Object.hasOwn(model.params, name));
  return { ...Object.fromEntries(kept), ...given };
}

function destinationOf(node: NodeDocument): string | undefined {
  if (node.type === 'http-exporter') return canonicalJson([node.connection, node.url ?? '', node.query ?? []]);
  return node.type === 'postgres-exporter' ? canonicalJson([node.connection, node.table]) : undefined;
}

/** An exporter keeps what it has delivered when its id is edited. One that sends elsewhere is another exporter. */
export async function followRenames(
  store: RunStore,
  report: RunReport,
  before: ModelDocument,
  now: ModelDocument,
): Promise<RunReport> {
  const onlyIn = (document: ModelDocument, other: ModelDocument): NodeDocument[] =>
    document.nodes.filter((node) => destinationOf(node) !== undefined && !other.nodes.some(({ id }) => id === node.id));
  const [gone, added] = [onlyIn(before, now), onlyIn(now, before)];
  const renames = new Map<string, string>();
  for (const old of gone) {
    const isAlike = (node: NodeDocument): boolean => destinationOf(node) === destinationOf(old);
    const [heir, rival] = added.filter(isAlike);
    if (!heir) continue;
    if (rival || gone.filter(isAlike).length > 1) {
      throw new RunRefusedError(
        `Node "${old.id}" is gone, while "${heir.id}" is new and might send its rows again. Give it back its id to resume, or use --restart.`,
        'would-double',
      );
    }
    renames.set(old.id, heir.id);
  }
  const folder = store.folder(report.id);
  for (const [from, to] of renames) await unlessMissing(rename(nodeFolder(folder, from), nodeFolder(folder, to)));
  return { ...report, nodes: report.nodes.map((node) => ({ ...node, id: renames.get(node.id) ?? node.id })) };
}
