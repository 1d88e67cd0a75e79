import { readFile } from 'node:fs/promises';
import { type Channel, type HttpRequest, type Reply, RequestFailure, type Secrets } from '@penstock/http';
import {
  type Column,
  type Connection,
  formatBytes,
  type JsonObject,
  type ModelNode,
  PenstockError,
} from '@penstock/model';
import type { Connectors, NodeRuntime } from '../connectors.ts';
import type { NodeContext, NodeOutput } from '../run/context.ts';
import { intercepted, repeatable, rowsOfTable, withoutRunKey } from './intercept.ts';

/** A recording is held in memory, and meant to be read in a review. */
const MOST_BYTES = 64 * 1024 * 1024;

export interface Captured {
  node: ModelNode;
  exchanges: { request: HttpRequest; reply?: Omit<Reply, 'bytes'> & { body: Uint8Array }; error?: string }[];
  held: HttpRequest[];
  table?: { columns: Column[]; rows: JsonObject[] };
}

/** Keeps what the sources of a dry run give, with its secrets still in it. */
export class Capture {
  readonly connectors: Connectors;
  readonly nodes = new Map<string, Captured>();
  readonly connections = new Map<string, Connection>();
  secrets: Secrets | undefined;
  private bytes = 0;

  constructor(connectors: Connectors) {
    this.connectors = intercepted(connectors, (own) => ({ run: (context) => this.run(own, context) }));
  }

  private async run(own: NodeRuntime, context: NodeContext): Promise<NodeOutput> {
    const { node, run } = context;
    const definition = run.model.catalog.of(node);
    const captured: Captured = { node, exchanges: [], held: [] };
    this.nodes.set(node.id, captured);
    this.secrets = run.secrets;
    const connection = definition.requests && (await run.open(node.connection)).connection;
    if (node.connection && connection) this.connections.set(node.connection, connection);
    const output = await own.run(repeatable(context, (channel) => this.listen(channel, captured)));
    // A node that goes on after a failed request has gone past that error too.
    this.count(0);
    if (!definition.reads || !output.table) return output;
    captured.table = {
      columns: output.table.columns,
      rows: await rowsOfTable(output.table, ({ length }) => this.count(length)),
    };
    return output;
  }

  private listen(channel: Channel, { node, exchanges, held }: Captured): Channel {
    const keep = async (request: HttpRequest, taken: Reply | undefined, error?: string): Promise<void> => {
      const asked = withoutRunKey(request, node);
      if (!taken) return void exchanges.push({ request: asked, error });
      const { bytes, ...reply } = taken;
      this.count(bytes.size);
      const body = 'path' in bytes ? await readFile(bytes.path) : Buffer.from(bytes.buffer);
      exchanges.push({ request: asked, reply: { ...reply, body }, error });
    };
    return {
      describe(request) {
        held.push(request);
        return channel.describe(request);
      },
      async send(request, options) {
        const exchange = await channel.send(request, options).catch(async (error: unknown) => {
          if (error instanceof RequestFailure) await keep(request, error.reply, error.message);
          throw error;
        });
        await keep(request, exchange.reply);
        return exchange;
      },
    };
  }

  private count(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes <= MOST_BYTES) return;
    throw new PenstockError(
      `The replies and rows come to more than ${formatBytes(MOST_BYTES)}, too much for a recording. Ask for fewer rows, with a parameter or an environment.`,
      { code: 'too-large' },
    );
  }
}
