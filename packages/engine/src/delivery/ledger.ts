import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { computationOf, nodesAbove, plural, rowPipes } from '@penstock/model';
import {
  copyTable,
  Entries,
  type Entry,
  INPUT,
  matchKeys,
  matchRows,
  type Outcome,
  type Ranges,
  type RequestOutcome,
  type Sheet,
  sizeOf,
} from '@penstock/tables';
import { draftPathFor, Journal, syncFolder, UNSEALED } from '@penstock/workspace';
import { hashParts } from '../hash.ts';
import type { Built, NodeContext } from '../run/context.ts';
import type { Destination } from './destinations.ts';
import { doubtWarning, noteDoubts, warningsOf } from './doubts.ts';
import { listOf, rangesWhere, stretchesOf } from './ranges.ts';
import { keyOf } from './row-key.ts';
import {
  type JournalEntry,
  keepSheet,
  latestSheet,
  outcomesOf,
  readable,
  type SheetFacts,
  type StoredSheet,
  sentElsewhere,
} from './sheets.ts';
import { type Rules, STEP, stepOf } from './steps.ts';

export interface LedgerOptions extends Pick<Rules, 'repeatsAreSafe' | 'updates'> {
  /** Whether a request in doubt can be repeated under its token: with `all` of its rows, or with `any`. */
  repeatsWith?: 'all' | 'any' | undefined;
  /** In place of the node's own. */
  destination?: Destination;
  sync?: Pick<Parameters<typeof matchKeys>[2], 'key' | 'isWhole' | 'removes' | 'extras' | 'shownSince'> | undefined;
}

/** A request in doubt that goes again as it was. */
export interface Repeat extends Pick<Entry, 'token' | 'receipt' | 'attempt'> {
  places: number[];
}

const STATES = ['none', 'delivered', 'refused', 'unknown'] as const;
const DELIVERED = STATES.indexOf('delivered');
const UNKNOWN = STATES.indexOf('unknown');

const IN_DOUBT =
  'This row is in doubt: the run stopped while it was being sent. Check with the receiver, then send it again with --resend.';
const WITHHELD =
  'This row was not sent: it may be one that was delivered and has changed since. To send it all the same, use --resend.';

/** Answers which rows of a table a destination lacks, and records what becomes of each. */
export class Ledger {
  /** One for each row: the input's, and after them those that a sync remembers and has a request for. */
  steps: Uint8Array = new Uint8Array();
  readonly counts = { none: 0, delivered: 0, refused: 0, unknown: 0 };
  private abandoned = 0;
  readonly repeats = new Map<number, Repeat>();
  /** The rows of a sync whose removal is in doubt, and that are back. */
  readonly returned = new Set<number>();
  entries: Entries | undefined;
  /** How many rows the receiver of a sync holds. */
  held = 0;
  hadRefusals = false;
  /** Its rows stand where they did in the attempt before. */
  isSameInput = false;
  private states: Uint8Array = new Uint8Array();
  private sheet!: StoredSheet;
  private journal: Journal<JournalEntry> | undefined;

  private constructor(
    private readonly context: NodeContext,
    private readonly destination: Destination,
  ) {}

  static async use<T>(
    context: NodeContext,
    input: Built,
    options: LedgerOptions,
    work: (ledger: Ledger) => Promise<T>,
  ): Promise<T> {
    const { run, node } = context;
    const { destination = run.destinations.of(node.id) } = options;
    if (!destination) throw new Error(`The node "${node.id}" is no destination.`);
    const ledger = new Ledger(context, destination);
    try {
      await ledger.open(input, options);
      await ledger.plan(options);
      return await work(ledger);
    } finally {
      await ledger.journal?.close();
    }
  }

  /** Whether any row of this delivery has, or may have, reached the receiver. */
  get hasSent(): boolean {
    return this.counts.delivered + this.counts.unknown > 0;
  }

  get inDoubt(): Ranges {
    return rangesWhere(this.states, UNKNOWN);
  }

  isInDoubt(place: number): boolean {
    return this.states[place] === UNKNOWN;
  }

  record(rows: Ranges, outcome: RequestOutcome & Pick<JournalEntry, 'attempt'>): void {
    for (const [from, count] of rows) this.enter(from, count, outcome.state);
    this.journal?.append({ ...outcome, rows });
  }

  /** Forgets rows of a sync that can never be removed. They count as failed this once. */
  abandon(rows: Ranges, error: string): void {
    this.record(rows, { state: 'delivered', action: 'removed', error });
    this.abandoned += sizeOf(rows);
    this.context.io.warn(error);
  }

  async flush(): Promise<void> {
    await this.journal?.flush();
  }

  /** Puts in the report what is left open, however the node ends. */
  tell(): void {
    const { report, io } = this.context;
    const [doubtful, withheld] = [this.inDoubt, rangesWhere(this.steps, STEP.withhold)];
    const replaced = sizeOf(rangesWhere(this.steps, STEP.replaced));
    Object.assign(report, {
      failedRows: this.counts.refused + this.abandoned,
      withheldRows: sizeOf(withheld) || undefined,
    });
    noteDoubts(report, doubtful);
    if (doubtful.length > 0) io.warn(doubtWarning(doubtful));
    else report.doubts = undefined;
    if (withheld.length > 0) {
      const remedy = this.sheet.key.length > 0 ? '' : ' With a key, only rows that have changed would be held back.';
      io.warn(
        `Not sent, since delivered rows have changed and these may be the same ones: ${listOf(withheld)} of the input. To send them all the same, use --resend.${remedy}`,
      );
    }
    if (replaced > 0)
      io.warn(`Left out ${plural(replaced, 'row')} that another run has sent since, as it is or in a newer version.`);
  }

  /** The sheet with this attempt's outcomes. */
  async readable(): Promise<Sheet> {
    await this.flush();
    return readable(this.sheet, this.context.io.scratchDir);
  }

  /** What became of each row, in this attempt or an earlier one. */
  async *outcomes(): AsyncGenerator<Outcome> {
    await this.flush();
    for await (const { first, count, status = null, response = null, error, state } of outcomesOf(this.sheet))
      yield { from: first, count, status, response, error: error ?? (state === 'unknown' ? IN_DOUBT : null) };
    for await (const past of this.entries?.pastOutcomes() ?? []) {
      for (const { first, count, state, error, ...answer } of past) {
        const shown = { ...answer, error: error ?? (state === 'unknown' ? IN_DOUBT : null) };
        for (const [offset, length, step] of stretchesOf(this.steps.subarray(first, first + count)))
          if (step === STEP.skip || step === STEP.wait || this.context.isHeldBack)
            yield { ...shown, from: first + offset, count: length };
      }
    }
    for (const [from, count] of this.context.isHeldBack ? [] : rangesWhere(this.steps, STEP.withhold))
      yield { from, count, status: null, response: null, error: WITHHELD };
  }

  /** Stands for the queries that the rows pass through. Undefined where those give other rows each time. */
  private get shaping(): string | undefined {
    const { node, run } = this.context;
    const above = nodesAbove(node.id, run.model, rowPipes(run.model));
    const computations = above.flatMap((other) => computationOf(other, run.model) ?? []);
    return computations.some(({ isVolatile }) => isVolatile)
      ? undefined
      : hashParts(computations.map(({ recipe }) => recipe));
  }

  private enter(from: number, count: number, state: RequestOutcome['state']): void {
    const states = this.states.subarray(from, from + count);
    for (const [, length, old] of stretchesOf(states)) this.counts[STATES[old] ?? 'none'] -= length;
    this.counts[state] += count;
    states.fill(STATES.indexOf(state));
  }

  private async open({ table, hash: token }: Built, { sync }: LedgerOptions): Promise<void> {
    const { run, io, isHeldBack } = this.context;
    const { folder, delivery, isIncremental } = this.destination;
    const { full, firstAttempt, givenUpBefore } = run.snapshot;
    const dir = path.join(folder, delivery);
    if (!isHeldBack) await run.destinations.save(this.destination, sync && { keepsInStep: true });
    const last = await latestSheet(dir);
    const earlier = last && (await readable(last, io.scratchDir));
    const draft = isHeldBack ? path.join(io.scratchDir, 'sheet') : draftPathFor(path.join(dir, 'sheet'));
    await mkdir(draft, { recursive: true });
    const key = sync?.key ?? keyOf(this.context, table);
    const others = sync || isHeldBack ? [] : await sentElsewhere(folder, delivery, firstAttempt, io.scratchDir);
    let { rowCount } = table;
    if (sync) {
      ({ rowCount, held: this.held } = await matchKeys(table, draft, { ...sync, earlier, givenUpBefore }, io));
    } else if (earlier || others.length > 0) {
      const number = run.number || Number.MAX_SAFE_INTEGER;
      const vanished = await matchRows(table, draft, { key, earlier, others, run: number, firstAttempt }, io);
      if (!isHeldBack) for (const warning of warningsOf(vanished)) io.warn(warning);
    } else if (!isHeldBack) {
      await syncFolder((await copyTable(table, path.join(draft, INPUT))).dir);
    }
    const runs = [...(sync ? [] : (last?.runs ?? [])).filter((number) => number !== run.number), run.number];
    const isWhole = !isIncremental || full || Boolean(last?.isWhole);
    const facts: SheetFacts = {
      version: 1,
      key,
      rowCount,
      token,
      runs,
      isWhole,
      shaping: last?.shaping ?? this.shaping,
      attempt: run.lease.number,
    };
    const number = (last?.number ?? 0) + 1;
    run.lease.check();
    this.sheet = isHeldBack ? { ...facts, dir: draft, number } : await keepSheet(dir, draft, number, facts);
    if (!isHeldBack) this.journal = new Journal(this.sheet.dir, { vault: UNSEALED, lease: run.lease });
    if (sync || earlier || others.length > 0)
      this.entries = new Entries(this.sheet.dir, sync && { sentBy: full ? run.number : undefined }, run.abort);
    this.isSameInput = last?.token === token;
  }

  private async plan({ repeatsWith, repeatsAreSafe, updates }: LedgerOptions): Promise<void> {
    const { rowCount } = this.sheet;
    const { run } = this.context;
    this.steps = (await this.entries?.settled(rowCount)) ?? new Uint8Array(rowCount);
    this.states = this.steps.map((step) => (step === STEP.skip ? DELIVERED : 0));
    this.counts.delivered = sizeOf(rangesWhere(this.steps, STEP.skip));
    this.counts.none = rowCount - this.counts.delivered;
    // A row that differs only since SQL was edited, or makes each anew, is no new version.
    const isSteady = this.shaping !== undefined && this.shaping === this.sheet.shaping;
    const sendsVersions = run.resends || (this.destination.isIncremental && isSteady);
    const rules = { repeatsAreSafe, updates, sendsVersions, resendBefore: run.snapshot.resendBefore };
    const doubtful = new Map<number | null, Repeat & Pick<Entry, 'size'>>();
    for await (const entries of this.entries?.unsettled() ?? []) {
      for (const entry of entries) {
        const { place, request, token } = entry;
        const step = stepOf(entry, rules);
        this.steps[place] = step;
        this.hadRefusals ||= entry.state === 'refused' && !entry.gone;
        if (entry.state !== 'unknown' || step === STEP.replaced || step === STEP.skip) continue;
        this.enter(place, 1, 'unknown');
        if (step === STEP.update && entry.action === 'removed') this.returned.add(place);
        if (!repeatsWith || token === null || entry.isHeld || entry.gone) continue;
        if (!doubtful.has(request)) doubtful.set(request, { ...entry, places: [] });
        doubtful.get(request)?.places.push(place);
      }
    }
    for (const repeat of doubtful.values()) {
      if (repeatsWith === 'all' && repeat.places.length !== repeat.size) continue;
      for (const place of repeat.places) {
        this.steps[place] = STEP.send;
        this.repeats.set(place, repeat);
      }
    }
  }
}
