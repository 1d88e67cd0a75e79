// Judges a history by the promises in docs/reliability.md. It shares no code with the engine, and sees only what the
// source held, what the receivers got, and what the runs reported.
import { codeOf } from './source.mjs';

const nameOf = ({ id, v }) => `row ${id} (version ${v})`;
const hasEnded = (report) =>
  report === undefined ||
  report.status === 'done' ||
  (report.status === 'partial' && !report.nodes.some((node) => node.status === 'failed' && node.delivered));

/** What one destination has been through. */
class Destination {
  /** Each row that it took, with the `step` and `round` of its run, and whether the sender can know that it did. */
  takings = [];
  /** Ids of rows that it has refused, and of those whose request got no clear answer. */
  refused = new Set();
  unclear = new Set();
  /** By row id, the last step that repeated a request under its key, and so learnt that it had arrived. */
  confirmed = new Map();
  /** Under sync, the records that exist. */
  records = new Map();
  /** Of a file or table, when it was last read. */
  stored = [];

  constructor({ kind, keyed, target }) {
    Object.assign(this, { kind, keyed, target });
  }

  /** The highest version that it holds of a row, counting what came from `step` on. */
  versionOf(id, step = 0) {
    const live = this.kind === 'sync' ? [...this.records.values()] : this.takings;
    const held = this.kind.endsWith('merge')
      ? live
      : live.filter((taking) => Math.max(taking.step, this.confirmed.get(id) ?? 0) >= step);
    return Math.max(0, ...held.filter(({ row }) => row.id === id).map(({ row }) => row.v));
  }
}

export class Oracle {
  violations = [];
  #destinations = new Map();
  /** By id: the run's first step, the rows that the source then had, and its round. */
  #runs = new Map();
  /** Within a round no row may come twice. The next starts where the user asks for all rows again. */
  #round = 0;
  #lastResend = -1;
  #wasStopped = false;

  constructor({ incremental, sql }) {
    Object.assign(this, { incremental, sql });
  }

  fail(rule, text) {
    this.violations.push({ rule, text });
  }

  /** The file or table is gone, and with it all that it had. */
  forget({ target }) {
    this.#destinations.delete(target);
  }

  /**
   * Takes in one command. `before` and `after` are the reports around it, newest first, and `report` that of the run
   * which it started or continued. `rows` is what the source has. `stored` has the rows of each file and table.
   */
  observe(seen) {
    const { step, command, before, report, exporters, events, stored, wasStopped } = seen;
    if (command.startsWith('resend')) this.#lastResend = step;
    this.#wasStopped ||= wasStopped;
    if (report && !this.#runs.has(report.id)) this.#begin(seen);
    if (command === 'schedule' && before.some(({ id, status }) => id === report?.id && status === 'cancelled'))
      this.fail('resumed', 'the schedule resumed a run that was cancelled');

    const run = this.#runs.get(report?.id) ?? { step, again: this.#round, anew: this.#round };
    for (const event of events) {
      const exporter = exporters.find(({ name }) => event.target.endsWith(`/${name}`));
      if (exporter) this.#receive(this.#destination({ ...exporter, target: event.target }), event, run, seen);
      else this.fail('misdirected', `${event.target}, which the model no longer names, was sent ${nameOf(event.row)}`);
    }
    for (const [exporter, rows] of stored) this.#compare(this.#destination(exporter), rows, run, seen);
    if (report?.status === 'done' || seen.code === 0) this.#checkClaim(run, seen);
  }

  /** The rows that are missing though they wait for no resend. */
  heldBack({ exporters, rows, after }) {
    return exporters.flatMap((exporter) => {
      const destination = this.#destination(exporter);
      // A plain source's changed row waits too, where sending it would make a second record.
      const mayWait = (row) =>
        /post|append/.test(destination.kind) && !this.incremental && destination.versionOf(row.id) > 0;
      const missing = rows.filter((row) => destination.versionOf(row.id) < row.v && !mayWait(row));
      return this.#unexplained(destination, missing, after, true).map(
        (row) => `${destination.target} still lacks ${nameOf(row)}`,
      );
    });
  }

  /** Once all is resent, nothing may be missing. */
  checkAtRest({ exporters, rows }) {
    for (const exporter of exporters) {
      const destination = this.#destination(exporter);
      for (const row of rows.filter(({ id, v }) => destination.versionOf(id) < v))
        this.fail('lost', `${destination.target} never got ${nameOf(row)}`);
    }
  }

  #destination(exporter) {
    if (!this.#destinations.has(exporter.target)) this.#destinations.set(exporter.target, new Destination(exporter));
    return this.#destinations.get(exporter.target);
  }

  /** A run has two rounds: `again` for destinations that remember their rows, and `anew` for a plain delivery. */
  #begin({ step, command, before: [last], report, rows }) {
    const latest = [...this.#runs.values()].at(-1) ?? { again: 0, anew: 0 };
    const isAsked = command === 'full' || command === 'restart';
    const followsEnd = command === 'plain' || command === 'schedule' ? hasEnded(last) : !last || last.status === 'done';
    this.#round++;
    this.#runs.set(report.id, {
      step,
      rows,
      again: isAsked ? this.#round : latest.again,
      anew: isAsked || followsEnd ? this.#round : latest.anew,
      isFull: command === 'full',
      isNewDelivery: isAsked || followsEnd,
    });
  }

  #remembers({ kind }) {
    return Boolean(this.incremental) || kind === 'sync';
  }

  #receive(destination, { method, row, outcome, isUnclear, record, over }, run, seen) {
    const { target, records } = destination;
    // A reply that came as the process was stopped, or too late, is as good as none.
    const isKnown = !isUnclear && !seen.wasStopped && !seen.timedOut;
    if (!isKnown) destination.unclear.add(row.id);
    if (outcome === 'refused' || outcome === 'turned away') destination.refused.add(row.id);
    if (outcome === 'repeated') destination.confirmed.set(row.id, seen.step);
    if (outcome === 'key reused')
      this.fail('key reused', `${target} got ${nameOf(row)} under the key of another request`);
    if (outcome !== 'taken') return;
    if (method === 'DELETE') {
      if (this.incremental || seen.rows.some(({ id }) => id === row.id))
        this.fail('removed', `${target} was told to remove row ${row.id}`);
      return void records.delete(record);
    }
    if (over && over.id !== row.id) this.fail('changed', `${target} had row ${over.id} overwritten by row ${row.id}`);
    const taking = this.#take(destination, { row, isKnown, isIdempotent: method !== 'POST' }, run, seen);
    if (destination.kind === 'sync')
      records.set(record, { ...taking, created: records.get(record)?.created ?? taking });
  }

  /** What a file or table has gained counts as taken. */
  #compare(destination, rows, run, seen) {
    const { target, kind } = destination;
    const isMerge = kind.endsWith('merge');
    const gained = [...rows];
    for (const old of destination.stored) {
      const place = gained.findIndex(({ id, v }) => id === old.id && v === old.v);
      if (place >= 0) gained.splice(place, 1);
      else if (!isMerge || !rows.some(({ id }) => id === old.id))
        this.fail('lost', `${target} no longer has ${nameOf(old)}`);
    }
    if (isMerge && new Set(rows.map(({ id }) => id)).size < rows.length)
      this.fail('doubled', `${target} has a key twice`);
    for (const row of gained.sort((a, b) => a.v - b.v)) this.#take(destination, { row, isKnown: true }, run, seen);
    destination.stored = rows;
  }

  #take(destination, { row, isKnown, isIdempotent }, run, { step }) {
    const { target, kind, keyed, takings } = destination;
    const remembers = this.#remembers(destination);
    const round = remembers ? run.again : run.anew;
    const earlier = takings.filter((taking) => taking.row.id === row.id);
    if (row.code !== codeOf(row) || row.total !== (this.sql ? row.id * 7 + row.v : undefined))
      this.fail('changed', `${target} got ${JSON.stringify(row)}`);
    if (earlier.some((taking) => taking.row.v > row.v))
      this.fail('stale', `${target} got ${nameOf(row)} after a later one`);

    const wasResent = (taking) => this.#lastResend > taking.step;
    const mayRepeat = (taking) => !taking.isKnown && (isIdempotent || wasResent(taking));
    const inRound = earlier.filter((taking) => taking.round >= round);
    const twin =
      kind === 'sync' && !isIdempotent
        ? [...destination.records.values()].find(({ created }) => created.row.id === row.id && !mayRepeat(created))
        : inRound.find((taking) => taking.row.v === row.v && !mayRepeat(taking));
    // To send a plain source's rows once more is harmless where that is idempotent.
    if (twin && (remembers || !isIdempotent))
      this.fail('doubled', `${target} got ${nameOf(row)}, as in step ${twin.step}`);
    else if (/post|append/.test(kind) && !remembers && !keyed && inRound.some((taking) => !wasResent(taking)))
      this.fail('doubled', `${target} got ${nameOf(row)} beside an earlier version, without a resend`);
    return takings[takings.push({ row, step, round, isKnown }) - 1];
  }

  /** A clean end claims that every row which the source had at the run's start has arrived, or a later version of it. */
  #checkClaim(run, { exporters, rows, report, after, isGateOpen }) {
    if (!report) return this.fail('false claim', 'exit code 0, but no run was reported');
    const has = (some, id) => some.some((row) => row.id === id);
    for (const [place, exporter] of exporters.entries()) {
      if (report.only && !report.only.includes(exporter.id)) continue;
      const isSkipped = report.nodes.find(({ id }) => id === exporter.id)?.status === 'skipped';
      if (isSkipped && place > 0 && !isGateOpen) continue;
      // An older run says that it leaves an exporter which was added or moved since to the next new run.
      if (isSkipped && this.incremental && after[0].id !== report.id) continue;
      const destination = this.#destination(exporter);
      const remembers = this.#remembers(destination);
      const since = run.isFull || (!remembers && run.isNewDelivery) ? run.step : 0;
      const missing = run.rows.filter(({ id, v }) => has(rows, id) && destination.versionOf(id, since) < v);
      const others = after.filter(({ id }) => id !== report.id);
      // Where a run has only a share of the rows, another may hold the rest open.
      const isShare = this.incremental || after[0].id !== report.id;
      for (const row of isShare ? this.#unexplained(destination, missing, others) : missing)
        this.fail('false claim', `the run is done, but ${destination.target} lacks ${nameOf(row)}`);
      if (this.incremental) continue;
      for (const { row, created } of destination.records.values()) {
        if (created.isKnown && !has(run.rows, row.id) && !has(rows, row.id) && created.step < run.step)
          this.fail('false claim', `the run is done, but ${destination.target} still has row ${row.id}`);
      }
    }
  }

  /** A missing row is explained while a run says that it has rows open, and this may be one of them. */
  #unexplained({ kind, refused, unclear }, missing, reports, isLatest = false) {
    // A sync has no rows that belong to an older run: each run tells all that are open.
    const isOpen =
      kind === 'sync' ? isLatest && reports[0].status === 'partial' : reports.some(({ unresolved }) => unresolved);
    if (kind.includes('-') || !isOpen) return missing;
    const rest = missing.filter(({ id }) => !refused.has(id) && !unclear.has(id));
    // A stopped process may have been about to send a row, which the receiver cannot know.
    const inDoubt = reports.flatMap(({ nodes }) => nodes).reduce((sum, node) => sum + node.doubtfulRows, 0);
    return this.#wasStopped && rest.length <= inDoubt ? [] : rest;
  }
}
