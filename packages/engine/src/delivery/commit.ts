import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import {
  carryingPipes,
  downstreamOf,
  hasGaps,
  isDestination,
  type ModelNode,
  makesRequests,
  marksReadBy,
  type NodeReport,
  nodesBelow,
  upstreamOf,
} from '@penstock/model';
import { joinSegments, placesIn, writeSegment } from '@penstock/tables';
import { type DestinationState, MarkStore, marksOfRun, nodeFolder, type Snapshot, syncPath } from '@penstock/workspace';
import { type Collected, HASHES, seenBy } from '../incremental/select.ts';
import { blockedNodes, leadsTo } from '../run/branches.ts';
import type { RunContext } from '../run/context.ts';
import type { Finished } from '../run/node-run.ts';
import type { Destination } from './destinations.ts';
import { rangesOf } from './ranges.ts';
import { type Ended, rowsMissed } from './tracing.ts';

/** More are joined into one, so that a run opens few files however many came before it. */
const MOST_SEGMENTS = 16;

export interface Flowed {
  reports: Map<string, NodeReport>;
  finished: Map<string, Finished | undefined>;
  /** The destinations that got less than the tables above them hold. */
  narrowed: Set<Destination>;
  /** Those that lack rows for good, and why. That is told, and holds no mark back. */
  losses: Map<NodeReport, string>;
}

/** For each source, the rows of its table that did not get through. */
type Missed = Map<string, Set<number>>;

/** What the destination has had of each source; undefined where its delivery has to stay open. */
function progressOf(
  destination: Destination,
  run: RunContext,
  flowed: Flowed,
  isRunHalted: boolean,
): Missed | undefined {
  const { model, leftOut } = run;
  const { reports, finished, narrowed } = flowed;
  const { node, sources } = destination;
  const ended: Ended = { model, reports, gapsOf: (id) => finished.get(id)?.gaps };
  const areDone = (ids: Iterable<string>): boolean => [...ids].every((id) => reports.get(id)?.status === 'done');
  const traced = (nodesOf: (source: string) => Set<string>): Missed =>
    new Map(
      sources.flatMap(({ id }) => {
        const nodes = nodesOf(id).add(id);
        const missed = areDone(nodes) ? rowsMissed(id, nodes, ended) : undefined;
        // Marks of version 1 are one for all destinations, and know nothing of single rows.
        const isHeld =
          finished.get(id)?.inherited?.length &&
          (!areDone(reports.keys()) || [...reports.values()].some(({ incomplete }) => incomplete));
        return missed && !isHeld ? [[id, missed]] : [];
      }),
    );
  const blocked = blockedNodes({ nodes: [...reports.values()] }, model);
  const unserved = new Set([...blocked, ...leftOut]);
  const readsMark = (other: ModelNode): boolean =>
    marksReadBy(other, model.catalog).some((id) => id !== other.id && sources.some((source) => source.id === id));
  // A node that asks by this mark, and has not had its turn, would miss the rows that it moves past.
  if (unserved.size > 0 && model.nodes.some((other) => readsMark(other) && leadsTo(other.id, unserved, model)))
    return undefined;
  if (!node) return isRunHalted ? undefined : traced((id) => downstreamOf(id, model.pipes));
  const wasHalted = isRunHalted || leadsTo(node.id, blocked, model);

  const report = reports.get(node.id);
  // Open rows stay with a run that has ended. One that stopped has to leave them to the next.
  if (report?.status !== 'done' || (wasHalted && hasGaps(report)) || (narrowed.has(destination) && report.incomplete))
    return undefined;
  const below = run.destinations.below(node.id).map((other) => reports.get(other.node?.id ?? ''));
  const hasHadTurn = (other: NodeReport | undefined): boolean => other?.status === 'done';
  const isLeftOut = (other: NodeReport | undefined): boolean => other?.status === 'skipped' && !wasHalted;
  const isServed = (other: NodeReport | undefined): boolean =>
    destination.isIncremental
      ? (hasHadTurn(other) && other?.incomplete === undefined) ||
        (isLeftOut(other) && model.catalog.of(node).role === 'source')
      : hasHadTurn(other) || (isLeftOut(other) && below.some(hasHadTurn));
  // Its answers are kept with the open delivery, so that stays open for those below that still need them.
  const isAwaited = nodesBelow(node.id, model).some((other) => leftOut.has(other.id) && isDestination(other, model));
  if (makesRequests(node, model) && (isAwaited || !below.every(isServed))) return undefined;
  const missed = traced(() => upstreamOf(node.id, carryingPipes(model)).add(node.id));
  return missed.size === sources.length ? missed : undefined;
}

async function moveOn(
  run: RunContext,
  destination: Destination,
  missed: Missed,
  flowed: Flowed,
): Promise<DestinationState> {
  const { state, folder } = destination;
  const seen = [...state.seen];
  const marks = new Map(state.marks.map((mark) => [`${mark.key} ${mark.nodeId}`, mark]));
  const nameOf = (what: string | number): string => `seen-${run.lease.number}-${what}.parquet`;
  await mkdir(folder, { recursive: true });
  if (seen.length > MOST_SEGMENTS) {
    await joinSegments(path.join(folder, nameOf('all')), seenBy(destination, '', run.model).segments);
    seen.splice(0, seen.length, { file: nameOf('all'), run: 0, without: [] });
  }
  for (const [source, missing] of missed) {
    const collected = flowed.finished.get(source)?.marks;
    const given = collected?.destinations[state.id];
    if (!collected || !given) continue;
    const isComplete = missing.size === 0 && !flowed.reports.get(source)?.incomplete;
    for (const { mark, reached, formerId } of given.marks) {
      marks.delete(`${mark.key} ${formerId}`);
      marks.set(`${mark.key} ${mark.nodeId}`, isComplete ? { ...mark, value: reached } : mark);
    }
    const rows = withoutMissed(given.rows, collected, missing);
    if (rows.length === 0) continue;
    const file = nameOf(seen.length);
    const scratchDir = nodeFolder(run.folder, source);
    const segment = { hashes: path.join(scratchDir, HASHES), rows, node: source, attempt: run.lease.number };
    await writeSegment(path.join(folder, file), segment, seenBy(destination, source, run.model), { scratchDir });
    seen.push({ file, run: run.number, without: [] });
  }
  const written = seen.filter((segment) => !state.seen.includes(segment)).map(({ file }) => path.join(folder, file));
  if (written.length > 0) await Promise.all([...written, folder, path.dirname(folder)].map(syncPath));
  const before = { run: run.number, since: state.since, marks: state.marks };
  return { ...state, since: run.lease.number + 1, marks: [...marks.values()], seen, before };
}

type Rows = Collected['kept'];

/** `rows` count in the table as it was fetched, and `missing` in what was kept of it. */
function withoutMissed(rows: Rows, { kept }: Collected, missing: Set<number>): Rows {
  if (missing.size === 0) return rows;
  const missed = new Set([...placesIn(kept)].filter((_, place) => missing.has(place)));
  return rangesOf([...placesIn(rows)].filter((place) => !missed.has(place)));
}

/**
 * Moves the marks of each destination that has had its rows, and closes its delivery, all in one write. Gives the nodes
 * that a new run would send nothing again, and those that hold such a run back.
 */
export async function commitDeliveries(
  run: RunContext,
  flowed: Flowed,
  wasHalted: boolean,
): Promise<Record<'closed' | 'open', string[]>> {
  const nodes = { closed: [] as string[], open: [] as string[] };
  const moved: DestinationState[] = [];
  const inherited = new Set<string>();
  for (const destination of run.isLast
    ? run.destinations.all.filter(({ sources, delivery }) => sources.length > 0 || delivery === 'sync')
    : []) {
    const missed = progressOf(destination, run, flowed, wasHalted);
    if (destination.node && destination.isIncremental) nodes[missed ? 'closed' : 'open'].push(destination.node.id);
    if (!missed) continue;
    moved.push(await moveOn(run, destination, missed, flowed));
    for (const source of missed.keys()) inherited.add(source);
  }
  if (moved.length === 0) return nodes;
  const changes = [...inherited].flatMap((source) => flowed.finished.get(source)?.inherited ?? []);
  await new MarkStore(run.workspace).change(run.identity, (marks) => {
    run.lease.check();
    marks.destinations = [...new Map([...marks.destinations, ...moved].map((state) => [state.id, state])).values()];
    marks.inherited = [
      ...new Map([...marks.inherited, ...changes.map(({ moved }) => moved)].map((mark) => [mark.key, mark])).values(),
    ];
  });
  return nodes;
}

/** Takes back what a run has moved, so that it finds the same rows new when it is resumed, and may stop again. */
export async function reopenDeliveries(
  workspace: string,
  run: { identity: string; number: number; folder: string; snapshot: Snapshot },
): Promise<void> {
  const store = new MarkStore(workspace);
  const { destinations } = await store.read(run.identity);
  if (!run.snapshot.upgraded && !destinations.some(({ before }) => before?.run === run.number)) return;
  await store.change(run.identity, async (marks) => {
    if (run.snapshot.upgraded) marks.inherited = await marksOfRun(run.folder);
    marks.destinations = marks.destinations.map((state) => {
      if (state.before?.run !== run.number) return state;
      const seen = state.seen.filter((segment) => segment.run !== run.number);
      return { ...state, since: state.before.since, marks: state.before.marks, seen, before: undefined };
    });
  });
}
