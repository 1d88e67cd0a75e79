import path from 'node:path';
import {
  hashJson,
  hasIncrementalInput,
  type IncrementalSource,
  isDestination,
  isIncremental,
  type ModelNode,
  marksReadBy,
  nodesAbove,
  nodesBelow,
  PenstockError,
  quoteList,
  storesRows,
  writeOf,
} from '@penstock/model';
import { type DestinationState, type InheritedMark, MarkStore, type Marks } from '@penstock/workspace';
import type { RunContext } from '../run/context.ts';
import type { Place } from './place.ts';
import { deliveryOfRun } from './sheets.ts';
import { deliveredBy, holdsRows, type Sibling, siblingsOf, startsBlind } from './siblings.ts';

/** A place that rows go to, as one run sees it. */
export interface Destination {
  /** Undefined for the run's own output, which takes the rows of a source that feeds no other destination. */
  node: ModelNode | undefined;
  state: DestinationState;
  folder: string;
  /** Within one delivery no row is sent twice. It spans a run, or for incremental rows all runs until marks move. */
  delivery: string;
  isIncremental: boolean;
  /** The node has kept another destination in step, and this one is new to it. */
  hasMoved: boolean;
  /** The incremental sources that feed it. */
  sources: IncrementalSource[];
  /** What other environments remember of it, while this one has no record of its own. */
  siblings?: Sibling[];
}

/** A failure that belongs to one node, though that has not started. */
export class NodeError extends Error {
  constructor(
    readonly nodeId: string,
    cause: unknown,
  ) {
    super('A node cannot start.', { cause });
  }
}

type Run = Omit<RunContext, 'destinations' | 'marks'>;

interface Located extends Place {
  node: ModelNode | undefined;
  nodeId: string;
  feeders: string[];
  sources: IncrementalSource[];
}

const OUTPUT = 'output';

/** A mark is kept with the destinations of its source, so without any of them it cannot be read. */
function refuseUnknownMarks(node: ModelNode, located: Located[], { model, leftOut }: Run): void {
  for (const id of leftOut.size > 0 ? marksReadBy(node, model.catalog) : []) {
    if (id === node.id || located.some(({ sources }) => sources.some((source) => source.id === id))) continue;
    const takers = nodesBelow(id, model).filter((other) => isDestination(other, model));
    const missing = takers.length > 0 ? takers.map((taker) => taker.id) : leftOut.has(id) ? [id] : [];
    if (missing.length === 0) continue;
    const message = `It reads the mark of "${id}", which this run does not know without ${quoteList(missing)}. Run them together.`;
    throw new NodeError(node.id, new PenstockError(message));
  }
}

/** Told what a node waits for while it looks for its destination, and undefined when it goes on. */
type OnWait = (nodeId: string, reason: string | undefined) => void;

async function locate(run: Run, onWait: OnWait): Promise<Located[]> {
  const { model } = run;
  const located: Located[] = [];
  const running = model.nodes.filter(({ id }) => !run.leftOut.has(id));
  for (const node of running.filter((node) => isDestination(node, model))) {
    const sources = nodesAbove(node.id, model).filter(isIncremental);
    // What only reads need not reach a store whose state would change nothing.
    if (run.mode !== 'run' && storesRows(model.catalog.of(node)) && sources.length === 0) continue;
    const runtime = run.runtimeOf(node);
    const place = await runtime
      .locate?.(node, run, (reason) => onWait(node.id, reason))
      .catch((error: unknown) => Promise.reject(new NodeError(node.id, error)));
    if (!place) throw new Error(`A ${node.type} node takes rows nowhere.`);
    const rival = located.find((other) => other.address === place.address)?.node;
    const problem = rival?.type === node.type && runtime.conflict?.(node, rival);
    if (problem) throw new NodeError(node.id, problem);
    const feeders = model.pipes.filter(({ to }) => to === node.id).map(({ from }) => from);
    located.push({ ...place, node, nodeId: node.id, feeders, sources });
  }
  for (const node of running) refuseUnknownMarks(node, located, run);
  const unused = running.filter(isIncremental).filter((node) => !located.some(({ sources }) => sources.includes(node)));
  if (unused.length > 0) located.push({ address: OUTPUT, node: undefined, nodeId: '', feeders: [], sources: unused });
  return located.map((each) => ({ ...each, address: hashJson(each.address) }));
}

/** Pairs each with its stored state: by address, and among those of one address by id, or else by what feeds it. */
function recognise(
  located: Located[],
  stored: DestinationState[],
  isWholeModel: boolean,
): Map<Located, DestinationState> {
  const found = new Map<Located, DestinationState>();
  const free = ({ address }: Located): DestinationState[] =>
    stored.filter((state) => state.address === address && ![...found.values()].includes(state));
  const tests: ((one: Located, state: DestinationState) => boolean)[] = [
    (one, state) => one.nodeId === state.nodeId,
    (one, state) => String(one.feeders) === String(state.feeders),
    () => true,
  ];
  for (const fits of tests) {
    for (const one of located.filter((each) => !found.has(each))) {
      const [state, other] = free(one).filter((each) => fits(one, each));
      const rivals = located.filter((each) => !found.has(each) && state?.address === each.address && fits(each, state));
      if (state && !other && rivals.length === 1) found.set(one, state);
    }
  }
  for (const one of located.filter((each) => !found.has(each))) {
    const gone = free(one).filter(({ marks, keepsInStep }) => marks.length > 0 || keepsInStep);
    if (gone.length === 0 || !isWholeModel) continue;
    const names = quoteList(gone.map(({ nodeId }) => nodeId));
    const message = `It sends where ${names} did, and it is not clear whose place it takes, so rows might go twice. Give the nodes their old ids back, and rename one in each run.`;
    throw new NodeError(one.nodeId, new PenstockError(message));
  }
  return found;
}

function startOver(state: DestinationState, epoch: number): DestinationState {
  return { ...state, epoch, since: epoch, inherits: false, marks: [], seen: [], files: undefined, before: undefined };
}

/** The state that this run goes by. It is stored only once the destination is written to. */
async function stateFor(run: Run, stored: DestinationState, place: Place): Promise<DestinationState> {
  const { full, restart, firstAttempt } = run.snapshot;
  // A table that was made anew with its rows has been restored, and one that was only emptied has been worked off.
  const isAnew =
    place.isMissing ||
    (stored.files?.length && (await place.hasAnyOf?.(stored.files)) === false) ||
    ((stored.instance ?? place.instance) !== place.instance && (await place.isEmpty?.()));
  if (run.mode !== 'run') return full || isAnew ? startOver(stored, stored.epoch + 1) : stored;
  if (!run.isLast) return stored;
  const known = { ...stored, instance: place.instance };
  if (isAnew) return startOver(known, run.lease.number);
  if (full && stored.epoch < firstAttempt) return startOver(known, firstAttempt);
  return restart && stored.since < firstAttempt ? { ...known, since: firstAttempt } : known;
}

/** The destinations of one attempt at a run. */
export class Destinations {
  private readonly writers = new Map<string, string>();
  private inheritedByKey: Map<string, InheritedMark> | undefined;

  private constructor(
    private readonly run: Run,
    readonly all: Destination[],
    readonly inherited: InheritedMark[],
  ) {}

  static async find(run: Run, onWait: OnWait): Promise<Destinations> {
    const located = await locate(run, onWait);
    if (located.length === 0) return new Destinations(run, [], []);
    const store = new MarkStore(run.workspace);
    const marks = await store.read(run.identity);
    const known = recognise(
      located,
      marks.destinations.filter(({ nodeId }) => !run.leftOut.has(nodeId)),
      run.mode !== 'preview',
    );
    const inherits = marks.destinations.length === 0 && marks.inherited.length > 0;
    if (inherits && run.mode === 'run' && run.leftOut.size > 0) {
      throw new PenstockError(
        `The marks are from an older Penstock, and all destinations must take them over in one run, which ${quoteList([...run.leftOut])} would miss. Run the whole model once.`,
      );
    }
    const blank = ({ address, nodeId, feeders }: Located): DestinationState => ({
      ...{
        id: hashJson([address, nodeId, marks.destinations.filter((one) => one.address === address).length]).slice(
          0,
          16,
        ),
      },
      ...{ address, nodeId, feeders, epoch: 0, since: 0, columns: [], inherits, marks: [], seen: [] },
    });
    const destinationOf = async (one: Located, stored: DestinationState): Promise<Destination> => {
      const { node, nodeId, feeders, sources } = one;
      const state = await stateFor(run, { ...stored, nodeId, feeders }, one);
      const folder = path.join(store.deliveriesFolder(run.identity), state.id);
      const isIncremental = hasIncrementalInput(nodeId, run.model);
      const delivery =
        node && writeOf(node, run.model)?.effect === 'sync'
          ? 'sync'
          : run.mode === 'run' && !run.isLast
            ? ((await deliveryOfRun(folder, run.number)) ?? `run-${run.number}`)
            : isIncremental
              ? `since-${state.since}`
              : `run-${run.number}-${state.epoch}`;
      const hasMoved =
        !state.keepsInStep && marks.destinations.some((other) => other.nodeId === nodeId && other.keepsInStep);
      return { node, state, folder, delivery, isIncremental, hasMoved, sources };
    };
    const all = await Promise.all(
      located.flatMap((one) => {
        const states = run.mode === 'preview' && !one.node ? lastFed(marks) : [];
        return (states.length > 0 ? states : [known.get(one) ?? blank(one)]).map((state) => destinationOf(one, state));
      }),
    );
    let siblings: Sibling[] | undefined;
    for (const one of located) {
      const destination = all.find(({ node }) => node === one.node);
      if (!destination || one.isMissing || !startsBlind(destination, known.has(one), run)) continue;
      siblings ??= await siblingsOf(run);
      const here = siblings.filter(({ state }) => state.address === one.address);
      if (here.length === 0 || (await one.isEmpty?.())) continue;
      destination.siblings = here;
      const holder = here.find((sibling) => holdsRows(sibling, destination, run));
      if (holder) throw new NodeError(one.nodeId, deliveredBy(holder, destination, run));
    }
    // All that are there in the first run inherit, also those that it does not get to.
    if (inherits && run.mode === 'run')
      await store.change(run.identity, ({ destinations }) => void destinations.push(...located.map(blank)));
    return new Destinations(run, all, marks.inherited);
  }

  of(nodeId: string): Destination | undefined {
    return this.all.find(({ node }) => node?.id === nodeId);
  }

  below(nodeId: string): Destination[] {
    const nodes = nodesBelow(nodeId, this.run.model);
    return this.all.filter(({ node }) => node && nodes.includes(node));
  }

  fedBy(sourceId: string): Destination[] {
    return this.all.filter(({ sources }) => sources.some(({ id }) => id === sourceId));
  }

  inheritedMark(key: string): InheritedMark | undefined {
    this.inheritedByKey ??= new Map(this.inherited.map((mark) => [mark.key, mark]));
    return this.inheritedByKey.get(key);
  }

  /** Paths that read a row or a parameter show only now whether two nodes write one file. */
  claimFile(nodeId: string, file: string, name: string): void {
    const writer = this.writers.get(file) ?? nodeId;
    this.writers.set(file, writer);
    if (writer === nodeId) return;
    throw new PenstockError(`"${writer}" writes "${name}" too. Change a path, or join the rows in a SQL node.`, {
      field: 'path',
    });
  }

  /** Stores its state, with any changes. To be called before its first row goes out. */
  async save(destination: Destination, changes: Partial<DestinationState> = {}): Promise<void> {
    const { run } = this;
    const state = Object.assign(destination.state, changes);
    if (run.mode !== 'run') return;
    await new MarkStore(run.workspace).change(run.identity, ({ destinations }) => {
      run.lease.check();
      const place = destinations.findIndex(({ id }) => id === state.id);
      destinations[place < 0 ? destinations.length : place] = state;
    });
  }
}

/** A preview lacks the nodes below its target, so it goes by the destinations that the last run fed. */
function lastFed({ destinations }: Marks): DestinationState[] {
  const timeOf = ({ marks }: DestinationState): string =>
    marks
      .map(({ updatedAt }) => updatedAt)
      .sort()
      .at(-1) ?? '';
  const latest = destinations.map(timeOf).sort().at(-1);
  return destinations.filter((state) => (latest ? timeOf(state) === latest : state.inherits));
}
