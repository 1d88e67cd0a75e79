import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Api } from './api.mjs';
import { isHttp } from './history.mjs';
import { Design } from './model.mjs';
import { Oracle } from './oracle.mjs';
import { randomFrom } from './random.mjs';
import { Source } from './source.mjs';
import { Stores } from './stores.mjs';

const FLAGS = { resume: { resume: true }, resend: { resend: true }, full: { full: true }, restart: { restart: true } };
const CODES = { done: 0, partial: 3 };

/** One history's source, receivers, model and workspace. It runs commands, and shows the oracle what came of them. */
export class World {
  /** The history in words. */
  log = [];
  reports = [];
  counts = { runs: 0, kills: 0, cancels: 0 };
  #step = 0;

  constructor(setup, rig, lane) {
    const name = rig.freshName();
    this.dir = mkdtempSync(path.join(tmpdir(), 'penstock-simulation-'));
    this.workspace = path.join(this.dir, 'workspace');
    this.files = path.join(this.dir, 'files');
    this.source = new Source(setup);
    this.api = new Api(this.source, setup);
    this.design = new Design(setup, name);
    this.stores = new Stores(this.files, rig.database, name);
    this.oracle = new Oracle(setup);
    this.databaseUrl = rig.databaseUrlFor(name);
    this.lane = lane;
  }

  async start() {
    for (const dir of [this.files, path.join(this.workspace, 'models')]) mkdirSync(dir, { recursive: true });
    await Promise.all([this.api.start(), this.stores.create()]);
  }

  close() {
    this.api.close();
    rmSync(this.dir, { recursive: true, force: true });
  }

  /** Carries out a command, and gives what the oracle saw of it. */
  async run({ run: command, faults, stop, site, only, runId }) {
    const { api, design, oracle, reports: before } = this;
    const step = ++this.#step;
    const options = { ...FLAGS[command.split(' ')[0]], run: runId, param: site && [`site=${site}`] };
    if (only) options.only = [design.exporters().slice(0, only).at(-1).id];
    api.dice = faults && randomFrom(faults);
    const { code, died, output, signalled } = await this.#perform(command, options, stop);
    if (died) await Promise.all([api.quiet(), this.stores.quiet()]);
    const { reports: after } = await this.lane.perform({ order: 'reports', workspace: this.workspace });
    this.reports = after;
    const report = after.find(({ id, attempts }) => before.find((old) => old.id === id)?.attempts !== attempts);
    const exporters = design.exporters(report?.params.site);
    const stored = await Promise.all(
      exporters
        .filter((exporter) => !isHttp(exporter))
        .map(async (exporter) => [exporter, await this.stores.rowsOf(exporter)]),
    );
    const seen = {
      ...{ step, command, code, output, before, after, report, exporters, stored },
      events: api.events.splice(0),
      rows: this.source.visible(design.isWide),
      isGateOpen: design.isGateOpen,
      wasStopped: Boolean(died) || signalled,
      // Any request may outlast so short a time-out on a busy machine.
      timedOut:
        design.setup.stalls && report?.nodes.some((node) => node.retries + node.doubtfulRows + node.failedRows > 0),
    };
    this.counts.runs++;
    if (died) this.counts.kills++;
    else if (signalled) this.counts.cancels++;
    this.#tell(seen, { faults, stop, site, runId, died });

    if (died && (died !== 'SIGKILL' || stop?.signal !== 'SIGKILL'))
      oracle.fail('crash', `the process ended with ${died}`);
    if (code === 2 || /^\s+at /m.test(output)) oracle.fail('crash', 'the run was invalid, or printed a stack');
    if (report && code !== undefined && code !== (CODES[report.status] ?? 1))
      oracle.fail('false claim', `exit code ${code} for a run that is ${report.status}`);
    oracle.observe(seen);
    return seen;
  }

  async #perform(command, options, stop) {
    const { api, lane, workspace, files } = this;
    const file = path.join(workspace, 'models/job.json');
    writeFileSync(file, JSON.stringify(this.design.document));
    const auth = {
      type: 'oauth2',
      tokenUrl: `${api.url}/token`,
      clientId: 'simulation',
      clientSecret: 'simulated secret',
    };
    const env = {
      PENSTOCK_KEY: 'simulation',
      PENSTOCK_CONN_API: JSON.stringify({ url: api.url, auth }),
      PENSTOCK_CONN_DB: this.databaseUrl,
    };
    let [requests, signalled, timer] = [0, false, undefined];
    const signal = () => {
      signalled = true;
      lane.signal(stop.signal);
    };
    // Counted in requests, the moment falls inside the run on a machine of any speed.
    api.onRequest = () => {
      if (stop?.at !== 'request' || ++requests !== stop.count) return;
      if (stop.delay === 0) signal();
      else timer = setTimeout(signal, stop.delay);
    };
    const order = command === 'schedule' ? 'schedule' : 'run';
    const result = await lane.perform({ order, file, workspace, files, options, env, stop, minute: this.#step });
    clearTimeout(timer);
    api.onRequest = undefined;
    return { ...result, signalled };
  }

  #tell({ step, command, code, output, after, report, events, stored }, { faults, stop, site, runId, died }) {
    const numberOf = (id) => `run ${after.length - after.findIndex((other) => other.id === id)}`;
    const short = ({ id, v }) => `${id}v${v}`;
    const how = [
      runId && `of ${numberOf(runId)}`,
      site && command !== 'schedule' && `with site=${site}`,
      report?.only && `of only ${report.only}`,
      faults && 'under faults',
      stop && `${stop.signal} ${stop.when ?? `${stop.delay} ms after`} ${stop.at} ${stop.count}`,
    ];
    const end = [
      died ? 'killed' : code !== undefined && `exit code ${code}`,
      report ? `${numberOf(report.id)} is ${report.status}` : 'no run',
      ...after.filter(({ unresolved }) => unresolved).map(({ id }) => `${numberOf(id)} is open`),
    ];
    const sent = events.map(
      ({ method, target, row, outcome, isUnclear }) =>
        `${method} ${target} ${short(row)} ${outcome}${isUnclear ? ' (no answer)' : ''}`,
    );
    const said = output.split('\n').filter((line) => /error|warning|^\s+at /.test(line) || (!report && line));
    const errors = command === 'schedule' ? (report?.nodes.flatMap(({ error }) => error?.message ?? []) ?? []) : [];
    this.log.push(
      `step ${step}: ${[command, ...how].filter(Boolean).join(', ')} → ${end.filter(Boolean).join(', ')}`,
      ...[
        sent.join('; '),
        ...stored.map(([{ target }, rows]) => `${target} has ${rows.map(short).join(' ') || 'no rows'}`),
        ...said,
        ...errors,
      ]
        .filter(Boolean)
        .map((line) => `    ${line}`),
    );
  }
}
