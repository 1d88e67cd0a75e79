import type { Resolve } from '@penstock/model';
import { type IncrementalSource, isIncremental, isTimed, type Json, marksReadBy } from '@penstock/model';
import type { InheritedMark, Mark } from '@penstock/workspace';
import type { Destination, Destinations } from '../delivery/destinations.ts';
import { paramsOnly } from '../delivery/place.ts';
import { deliveredBy } from '../delivery/siblings.ts';
import { hashParts } from '../hash.ts';
import { windowRangeOf } from '../references/window-range.ts';
import type { RunContext } from '../run/context.ts';
import { identifierOf, type MarkIdentity, type Whole } from './identity.ts';
import { inheritanceOf } from './inherited.ts';
import { compare, plainScale, type Scale } from './position.ts';
import { needsAllRows } from './replaced-keys.ts';

/** Where one destination stands with a request. */
export interface Standing {
  /** As the run found it; without a value where there is none yet. */
  mark: Mark;
  /** The node's id when the mark was stored. */
  formerId: string | undefined;
  /** The mark less its lookback, or else the start. Rows below it are not for this destination. */
  from: Json;
}

/** The rows of one node that share a mark. */
export interface Scope {
  identity: MarkIdentity;
  standings: Map<Destination, Standing>;
  /** The lowest of all. */
  from: Json;
  /** The same, as it is sent. */
  sent: Json;
  scale: Scale;
}

type Run = Pick<RunContext, 'id' | 'startedAt' | 'model' | 'params' | 'runtimeOf' | 'identity' | 'snapshot'>;

/** What a source's settings say of its values, in this run. */
interface Timing {
  scale: Scale;
  /** Where its windows start, as an ISO time. */
  windowStart?: string | undefined;
  /** That start moves with the run. */
  isRolling?: boolean | undefined;
}

async function timingOf(node: IncrementalSource, run: Run): Promise<Timing> {
  const { incremental, window } = node;
  if (!isTimed(node)) return { scale: plainScale(incremental.lookback) };
  const { TimeScale } = await import('./time-scale.ts');
  const scale = new TimeScale({ ...incremental, timezone: incremental.timezone ?? window?.timezone });
  // The node itself reports a range that makes no sense.
  const range = await windowRangeOf(node, run).catch(() => undefined);
  return { scale, windowStart: range && new Date(range.start).toISOString(), isRolling: range?.isRolling };
}

/** One incremental source's marks. */
class SourceMarks {
  readonly scopes = new Map<string, Scope>();
  /** The lowest of the scopes so far. */
  private lowest: Json | undefined;
  private readonly identify;
  private readonly inheritance;
  private readonly known;

  constructor(
    private readonly node: IncrementalSource,
    private readonly run: Run,
    destinations: Destinations,
    private readonly timing: Timing,
  ) {
    this.identify = identifierOf(node, run);
    this.inheritance = inheritanceOf(node, run, destinations.inherited);
    const isOwn = ({ nodeId }: Mark): boolean => nodeId === node.id || !run.model.nodes.some(({ id }) => id === nodeId);
    this.known = destinations.fedBy(node.id).map((destination) => {
      const marks = destination.state.marks.filter(isOwn).sort((a, b) => a.updatedAt.localeCompare(b.updatedAt));
      const heirs = marks.filter(({ inherits }) => inherits);
      return {
        destination,
        byKey: new Map(marks.map((mark) => [mark.key, mark])),
        heirs: new Map(heirs.map((mark) => [mark.selection, mark])),
        inherited: new Set(heirs.map(({ inherits }) => inherits?.key)),
        needsAll: needsAllRows(node, destination, run.model),
      };
    });
  }

  scope(resolve: Resolve, whole?: Whole): Scope {
    const identity = this.identify(resolve, whole);
    const found = this.scopes.get(identity.key);
    if (found) return found;
    const inherited = this.inheritance(identity, resolve, whole);
    const standings = new Map(
      this.known.map((known) => [known.destination, this.standing(known, identity, inherited)]),
    );
    const froms = [...standings.values()].map(({ from }) => from);
    const from = froms.reduce(this.lower, froms[0] ?? this.node.incremental.start ?? null);
    const { scale } = this.timing;
    const scope = { identity, standings, from, sent: scale.sent(from), scale };
    this.scopes.set(identity.key, scope);
    this.lowest = this.lowest === undefined ? scope.from : this.lower(this.lowest, scope.from);
    return scope;
  }

  get lowestSent(): Json {
    return this.timing.scale.sent(this.lowest ?? null);
  }

  private readonly lower = (a: Json, b: Json): Json => {
    const { scale } = this.timing;
    return a === null || b === null ? null : compare(scale.positionOf(a), scale.positionOf(b)) <= 0 ? a : b;
  };

  private standing(
    known: SourceMarks['known'][number],
    identity: MarkIdentity,
    inherited: InheritedMark | undefined,
  ): Standing {
    const { key, selection, label } = identity;
    const { start = null } = this.node.incremental;
    const { scale, windowStart = null, isRolling } = this.timing;
    const earliest =
      windowStart === null || (start !== null && this.lower(start, windowStart) !== start) ? start : windowStart;
    const floorOf = (value: Json): Json => (value === null ? null : scale.lessLookback(scale.positionOf(value)).value);
    const stored = known.byKey.get(key);
    const sibling = known.destination.siblings?.find(
      ({ state }) => state.seen.length > 0 && state.marks.some((mark) => mark.selection === selection),
    );
    if (sibling) throw deliveredBy(sibling, known.destination, this.run);
    const heir =
      known.destination.state.inherits && inherited && !known.inherited.has(inherited.key) ? inherited : undefined;
    const inherits = known.heirs.get(selection)?.inherits ?? (heir && { key: heir.key, floor: floorOf(heir.value) });
    // An earlier start asks for rows that the mark says nothing of.
    const holds =
      stored && (stored.start === null || (earliest !== null && this.lower(stored.start, earliest) === stored.start));
    const value = holds ? stored.value : stored ? null : (heir?.value ?? null);
    // Windows that start after the mark leave rows unread behind them.
    const skips = windowStart !== null && !isRolling && this.lower(value, windowStart) !== windowStart;
    const mark = {
      key,
      selection,
      nodeId: this.node.id,
      scope: label,
      value,
      start: holds && !skips ? stored.start : earliest,
      inherits,
    };
    const from = value === null || known.needsAll ? start : floorOf(value);
    return { mark: { ...mark, updatedAt: this.run.startedAt.toISOString() }, formerId: stored?.nodeId, from };
  }
}

/** The marks that a run began with. */
export class RunMarks {
  private readonly sources = new Map<string, SourceMarks>();
  /** The sources whose mark another node reads. Their requests may change with it, so they have one for all. */
  private readonly shared = new Set<string>();

  private constructor(
    private readonly run: Run,
    private readonly destinations: Destinations,
  ) {}

  static async load(run: Run, destinations: Destinations): Promise<RunMarks> {
    const marks = new RunMarks(run, destinations);
    for (const node of run.model.nodes) {
      if (isIncremental(node))
        marks.sources.set(node.id, new SourceMarks(node, run, destinations, await timingOf(node, run)));
      for (const id of marksReadBy(node, run.model.catalog)) if (id !== node.id) marks.shared.add(id);
    }
    return marks;
  }

  /** Changes whenever the rows that a source's destinations lack may. */
  versionOf(nodeId: string): string {
    const states = this.destinations.fedBy(nodeId).map(({ state }) => state);
    return hashParts(
      states.map(({ id, epoch, since, inherits, marks }) => [
        id,
        epoch,
        since,
        marks.length,
        inherits && this.destinations.inherited.length,
      ]),
    );
  }

  /** The scope of the first request that `resolve` fills. `whole` completes a URL from its connection. */
  scope(nodeId: string, resolve: Resolve, whole?: Whole): Scope | undefined {
    const source = this.sources.get(nodeId);
    return this.shared.has(nodeId) ? source?.scope(paramsOnly(this.run)) : source?.scope(resolve, whole);
  }

  scopesOf(nodeId: string): Scope[] {
    return [...(this.sources.get(nodeId)?.scopes.values() ?? [])];
  }

  /** Whether a mark of the source lies where a later edit may show an earlier time. */
  mayGoBack(nodeId: string): boolean {
    return this.scopesOf(nodeId).some(({ standings, scale }) =>
      [...standings.values()].some(({ mark }) => mark.value !== null && scale.isAmbiguous?.(mark.value)),
    );
  }

  /** What `$marks.<node id>` reads where no one request is meant. */
  valueFor(nodeId: string): Json {
    if (this.shared.has(nodeId)) return this.scope(nodeId, () => null)?.sent ?? null;
    return this.sources.get(nodeId)?.lowestSent ?? null;
  }
}

/** `resolve`, with a node's own mark as it stands for one of its requests. */
export const withMark =
  (resolve: Resolve, nodeId: string, scope: Scope | undefined): Resolve =>
  (reference) =>
    scope && reference.source === 'marks' && reference.attribute === nodeId ? scope.sent : resolve(reference);
