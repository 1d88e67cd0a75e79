import { type Channel, type HttpRequest, RequestFailure, Secrets } from '@penstock/http';
import {
  canonicalJson,
  type ExpectedNode,
  fill,
  fingerprints,
  MASK,
  PenstockError,
  type RecordedExchange,
  type RecordedRequest,
  type RecordedSource,
  sendsRows,
  shorten,
  storesRows,
  writeOf,
} from '@penstock/model';
import { copyTable } from '@penstock/tables';
import type { Connectors, NodeRuntime } from '../connectors.ts';
import { paramsOnly } from '../delivery/place.ts';
import { hashParts } from '../hash.ts';
import type { NodeContext, NodeOutput } from '../run/context.ts';
import { drivingInput } from '../run/tables.ts';
import { bytesOfBody } from './bodies.ts';
import { intercepted, repeatable, rowsOfTable, withoutRunKey } from './intercept.ts';
import { ALIAS, Masking } from './masking.ts';
import { unusedSettings } from './settings.ts';
import { rebuiltTable } from './table.ts';

/** A request without what tells one secret from another. */
const looseKey = (request: RecordedRequest): string => canonicalJson(request).replace(ALIAS, MASK);

/** Answers each request as recorded. Equal requests get their replies in turn, and then the last one again. */
function answerer(exchanges: RecordedExchange[], keyOf: (request: RecordedRequest) => string) {
  const queues = new Map<string, RecordedExchange[]>();
  for (const exchange of exchanges) {
    const key = keyOf(exchange.request);
    queues.get(key)?.push(exchange) ?? queues.set(key, [exchange]);
  }
  return (request: RecordedRequest): RecordedExchange | undefined => {
    const queue = queues.get(keyOf(request)) ?? [];
    return queue.length > 1 ? queue.shift() : queue[0];
  };
}

/** Runs nodes on what their sources once gave, and keeps what comes of it. It reaches no server, database or file. */
export class Replay {
  readonly connectors: Connectors;
  readonly results = new Map<string, ExpectedNode>();
  /** What each source was asked and gave, as a later replay will ask it. */
  readonly used = new Map<string, RecordedSource>();
  /** The first request of each node that has no recorded reply. */
  readonly unrecorded = new Map<string, string>();
  private masking: Masking | undefined;

  /** `fresh` has masked these sources just now, and still knows their secrets. */
  constructor(
    connectors: Connectors,
    private readonly sources: RecordedSource[],
    private readonly fresh?: Masking,
  ) {
    this.connectors = intercepted(connectors, (own, type) => ({
      run: (context) => this.run(own, context),
      ...(storesRows(connectors.catalog.find({ type })) && { locate: async ({ id }) => ({ address: id }) }),
    }));
  }

  private maskingOf({ run }: NodeContext): Masking {
    if (this.masking) return this.masking;
    // Not the run's own, which learns secrets as requests go by, and so masks by their timing.
    const secrets = new Secrets();
    secrets.addModel(run.model, run.params);
    this.masking = new Masking(secrets);
    return this.masking;
  }

  private async run(own: NodeRuntime, context: NodeContext): Promise<NodeOutput> {
    const { node, run, report } = context;
    const definition = run.model.catalog.of(node);
    const masking = this.maskingOf(context);
    const result: ExpectedNode = {
      node: node.id,
      status: 'skipped',
      write: undefined,
      settings: undefined,
      requests: undefined,
    };
    if (sendsRows(definition) || storesRows(definition)) result.settings = masking.row(unusedSettings(context));
    const isTable = !definition.requests || this.sources.some((one) => one.node === node.id && one.rows);
    let output: NodeOutput;
    if (storesRows(definition)) {
      const { target = '', effect = '', key } = writeOf(node, run.model) ?? {};
      const filled = fill(target, (reference) => String(paramsOnly(run)(reference)));
      result.write = { target: masking.text(filled), effect, key };
      report.held = true;
      output = { table: await copyTable(drivingInput(context).table, context.tableDir) };
    } else if (definition.reads && isTable) {
      output = await this.recordedTable(context);
    } else {
      const atOnce = definition.waits ? { waitSeconds: 0 } : {};
      output = await own.run(repeatable(context, (channel) => this.answer(channel, context, result), atOnce));
    }
    if (output.table) result.status = report.incomplete ? 'incomplete' : 'done';
    if (output.table && !sendsRows(definition)) {
      result.columns = output.table.columns;
      result.rows = (await rowsOfTable(output.table)).map((row) => masking.row(row));
    }
    this.results.set(node.id, result);
    return output;
  }

  private async recordedTable(context: NodeContext): Promise<NodeOutput> {
    const { node, run, inputs } = context;
    const written = run.snapshot.document.nodes.find(({ id }) => id === node.id) ?? node;
    const settings = fingerprints({ penstock: 1, nodes: [{ ...written, id: '' }] }, run.model.catalog, run.params);
    const entering = inputs.map(({ pipe }) => [pipe.match, this.results.get(pipe.from)?.rows]);
    const question = hashParts(settings.get(''), entering);
    const fitting = this.sources.filter((one) => (this.fresh ? one.node === node.id : one.question === question));
    const source = fitting.find((one) => one.node === node.id) ?? fitting[0];
    if (!source?.rows)
      throw new PenstockError('What it reads with these settings and inputs was not recorded. Record again.');
    const { columns = [], rows } = source;
    this.used.set(node.id, { node: node.id, question, columns, rows });
    return { table: await rebuiltTable(context, columns, rows) };
  }

  private answer(channel: Channel, context: NodeContext, result: ExpectedNode): Channel {
    const { node } = context;
    const masking = this.maskingOf(context);
    const own = this.sources.find((source) => source.node === node.id);
    // A node that was renamed, or copied, finds its replies under another's id.
    const recorded = (own ? [own] : this.sources).flatMap(({ exchanges = [] }) => exchanges);
    const [exactly, loosely] = [answerer(recorded, canonicalJson), answerer(recorded, looseKey)];
    const used: RecordedExchange[] = [];
    const find = (request: HttpRequest): RecordedExchange => {
      const asked = masking.request(request);
      const known = this.fresh?.request(request);
      const found = known ? (exactly(known) ?? loosely(known)) : exactly(asked);
      if (found) {
        used.push({ ...found, request: asked });
        this.used.set(node.id, { node: node.id, exchanges: used });
        return found;
      }
      const isKnownUrl = recorded.some((one) => one.request.url === asked.url && one.request.method === asked.method);
      const message = `${asked.method} ${shorten(asked.url, 500)} was not recorded${isKnownUrl ? ' with these headers and this body' : ''}. Undo the change to the request, or record again.`;
      if (!this.unrecorded.has(node.id)) this.unrecorded.set(node.id, message);
      throw new PenstockError(message);
    };
    return {
      describe(request) {
        result.requests ??= [];
        result.requests.push(masking.request(withoutRunKey(request, node)));
        return channel.describe(request);
      },
      async send(request, { accepts } = {}) {
        const trace = channel.describe(request);
        const { reply: stored, error } = find(withoutRunKey(request, node));
        const buffer = bytesOfBody(stored?.body);
        const url = stored?.redirectedTo ?? request.url;
        const crossOrigin = URL.parse(url)?.origin !== URL.parse(request.firstUrl ?? request.url)?.origin;
        const reply = stored && {
          status: stored.status,
          headers: stored.headers,
          url,
          crossOrigin,
          bytes: { size: buffer.length, buffer },
        };
        if (reply && (accepts?.(reply.status) || (reply.status < 300 && error === undefined))) return { reply, trace };
        const message = `${trace.method} ${trace.url}: ${error ?? `The server answered ${reply?.status}.`}`;
        throw new RequestFailure(message, {
          trace,
          reply,
          inDoubt: false,
          mayHaveActed: false,
          retryable: !reply || reply.status >= 500,
        });
      },
    };
  }
}
