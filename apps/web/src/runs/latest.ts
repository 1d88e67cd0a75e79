import { catalog } from '@penstock/connectors';
import {
  type Column,
  canonicalJson,
  fingerprints,
  isActive,
  type Json,
  type JsonObject,
  MASK,
  type ModelDocument,
  type NodeReport,
  type RunMode,
  type RunReport,
} from '@penstock/model';
import { renameNode } from '../document/renaming.ts';
import { EDITED, hasFetched, outsideChanges } from './staleness.ts';

/** What a node did last, in a preview, dry run or run. */
export interface NodeResult {
  runId: string;
  mode: RunMode;
  /** Under the id that the node had then. */
  report: NodeReport;
  /** Its run has not ended. */
  active: boolean;
  /** Why its rows may no longer be what it would give, in a sentence. */
  stale: string | undefined;
  /** Its newest table, which is an earlier one while it runs or after it failed. */
  table: { runId: string; nodeId: string; columns: Column[] } | undefined;
}

export type NodeResults = ReadonlyMap<string, NodeResult>;

/** What the editor has seen and no report says. */
export interface Since {
  /** From a node's former id to the one that it got. */
  renames: ReadonlyMap<string, string>;
  /** By run, the parameters that it was given in place of the defaults. */
  ownParams: ReadonlyMap<string, JsonObject>;
  /** The keys of the files and connections that are no longer as they were read. */
  changed: ReadonlySet<string>;
}

export const NOTHING_SINCE: Since = { renames: new Map(), ownParams: new Map(), changed: new Set() };

/** Notes, for the runs that are new, which parameters differ from the defaults as they stand now. */
export function withOwnParams(since: Since, runs: readonly RunReport[], { params = {} }: ModelDocument): Since {
  const ownParams = new Map(since.ownParams);
  for (const run of runs) {
    if (run.mode === 'preview' || ownParams.has(run.id)) continue;
    const isOwn = ([name, value]: [string, Json]) =>
      value !== MASK && canonicalJson(value) !== canonicalJson(params[name] ?? null);
    ownParams.set(run.id, Object.fromEntries(Object.entries(run.params).filter(isOwn)));
  }
  return { ...since, ownParams };
}

/** The model with the ids that its nodes had in a run, and the ids that the renamed ones have now. */
function withFormerIds(document: ModelDocument, run: RunReport, { renames }: Since) {
  const has = (wanted: string) => document.nodes.some(({ id }) => id === wanted);
  const idsNow = new Map<string, string>();
  let former = document;
  for (const { id } of run.nodes.filter(({ id }) => renames.has(id) && !has(id))) {
    // Iterating a set also visits what is added on the way, and each name once.
    const names = new Set([id]);
    for (const name of names) names.add(renames.get(name) ?? name);
    const now = [...names].find(has);
    if (now === undefined) continue;
    idsNow.set(id, now);
    former = renameNode(former, now, id);
  }
  return { former, idsNow };
}

/** What reports are ordered by. A preview counts from its start, so one that is cancelled late hides no newer one. */
function lastActivity({ mode, status, attempts, startedAt, endedAt }: RunReport): string {
  if (mode === 'preview') return startedAt;
  const isResuming = (status === 'queued' && attempts > 0) || (status === 'running' && attempts > 1);
  // A resumed run keeps its first start time. A tilde sorts after every instant.
  return isResuming ? '~' : (endedAt ?? startedAt);
}

/** With `report` in place of its earlier state, newest first. A state older than the one held changes nothing. */
export function withReport(reports: readonly RunReport[], report: RunReport): readonly RunReport[] {
  const held = reports.find(({ id }) => id === report.id);
  if (held && report.attempts < held.attempts) return reports;
  if (held?.attempts === report.attempts && !isActive(held) && report.status === 'running') return reports;
  const all = [report, ...reports.filter((other) => other !== held)];
  return all.sort((a, b) => Number(lastActivity(a) < lastActivity(b)) - Number(lastActivity(a) > lastActivity(b)));
}

/** Each node's result, from reports that come newest first. One that did not change stays the same object. */
export function latestResults(
  reports: readonly RunReport[],
  document: ModelDocument,
  before: NodeResults,
  since = NOTHING_SINCE,
): NodeResults {
  const results = new Map<string, NodeResult>();
  const fetched = new Set<string>();
  let withDefaults: Map<string, string> | undefined;
  for (const run of reports) {
    const { former, idsNow } = withFormerIds(document, run, since);
    const types = new Map<string, string>(former.nodes.map(({ id, type }) => [id, type]));
    const ownParams = since.ownParams.get(run.id);
    let current: Map<string, string> | undefined;
    let outside: Map<string, string> | undefined;
    const idNow = (id: string) => idsNow.get(id) ?? id;
    for (const report of run.nodes) {
      if (types.get(report.id) !== report.type) continue;
      const id = idNow(report.id);
      const table = report.columns && { runId: run.id, nodeId: report.id, columns: report.columns };
      const newer = results.get(id);
      if (newer) {
        newer.table ??= table;
        continue;
      }
      if (former === document && !ownParams) current = withDefaults ??= fingerprints(document, catalog);
      else current ??= fingerprints(former, catalog, { ...document.params, ...ownParams });
      outside ??= outsideChanges(run, former, since.changed, (nodeId) => fetched.has(idNow(nodeId)));
      const hasStarted = report.fingerprint !== undefined;
      const reason = report.fingerprint === current.get(report.id) ? outside.get(report.id) : EDITED;
      const stale = hasStarted ? reason : undefined;
      results.set(id, { runId: run.id, mode: run.mode, report, active: isActive(run), stale, table });
    }
    for (const { id } of run.nodes.filter(hasFetched)) fetched.add(idNow(id));
  }
  let changed = results.size !== before.size;
  for (const [id, result] of results) {
    const old = before.get(id);
    if (old && isSame(old, result)) results.set(id, old);
    else changed = true;
  }
  return changed ? results : before;
}

const isSame = (a: NodeResult, b: NodeResult): boolean =>
  a.report === b.report && a.stale === b.stale && a.table?.runId === b.table?.runId;
