import { createHash } from 'node:crypto';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type Channel, type Exchange, type HttpRequest, type Reply, RequestFailure, type Trace } from '@penstock/http';
import { type NodeDocument, PenstockError, readingFields, settingsHash, stringifyJson } from '@penstock/model';
import { readIfPresent, unlessMissing, writeAtomic } from '@penstock/workspace';
import { withoutRunKey } from '../recording/intercept.ts';
import type { NodeContext } from '../run/context.ts';

interface Entry {
  trace: Trace;
  reply: Omit<Reply, 'bytes'>;
  size: number;
  isLarge: boolean;
  /** Of a request that the server refused. */
  error?: string | undefined;
}

interface Index {
  version: 1;
  /** A hash of the node's settings, without those that only say how replies are read. */
  asking: string;
  /** What `now` and `$run` stood for in its requests. */
  clock: { id: string; startedAt: string };
  /** It took no reply from an earlier preview, so those before it are out of date. */
  isFresh: boolean;
  entries: [key: string, Entry][];
}

const FOLDER = 'stored-replies';
const READING = new Set([
  ...Object.keys(readingFields),
  'paging',
  'totalHeader',
  'limit',
  'check',
  'emptyStatus',
  'key',
]);

const askingOf = (node: NodeDocument): string =>
  settingsHash(Object.fromEntries(Object.entries(node).filter(([name]) => !READING.has(name))) as NodeDocument);

const hashOf = (parts: unknown, body: Uint8Array = new Uint8Array()): string =>
  createHash('sha256').update(stringifyJson(parts)).update(body).digest('hex').slice(0, 32);

export const notStored = (): PenstockError =>
  new PenstockError('No earlier preview has fetched this. Preview it again.', { code: 'not-stored' });

const served = new WeakSet<Trace>();

/** Whether the reply came from an earlier preview, so that no request was made. */
export const isStoredReply = ({ trace }: { trace: Trace }): boolean => served.has(trace);

/** A preview's replies, kept so that the next can read them in another way without asking again. */
export class StoredReplies {
  private readonly earlier = new Map<string, Entry & { folder: string }>();
  private readonly entries = new Map<string, Entry>();
  private readonly counts = new Map<string, number>();
  private readonly folder: string;
  private readonly asking: string;
  private clock: Index['clock'];

  private constructor(private readonly given: NodeContext) {
    this.folder = path.join(given.folder, FOLDER);
    this.asking = askingOf(given.node);
    this.clock = { id: given.run.id, startedAt: given.run.startedAt.toISOString() };
  }

  /** `previews` are the node's folders in the previews whose replies may stand in, newest first. */
  static async open(context: NodeContext, previews: string[]): Promise<StoredReplies> {
    const stored = new StoredReplies(context);
    await mkdir(stored.folder, { recursive: true });
    for (const folder of previews.map((one) => path.join(one, FOLDER))) {
      const sealed = await readIfPresent(path.join(folder, 'index'));
      if (sealed === undefined) continue;
      const index: Index = JSON.parse(context.run.vault.open(sealed));
      if (index.version !== 1 || index.asking !== stored.asking) break;
      for (const [key, entry] of index.entries)
        if (!stored.earlier.has(key)) stored.earlier.set(key, { ...entry, folder });
      if (stored.earlier.size > 0) stored.clock = index.clock;
      if (index.isFresh) break;
    }
    return stored;
  }

  /** The node asks as it did then: at that time, and for no page by a guess. */
  get context(): NodeContext {
    const { node, run } = this.given;
    const context = { ...this.given, intercept: (channel: Channel) => this.intercept(channel) };
    if (this.earlier.size === 0) return context;
    const inOrder = { ...node, concurrency: 1 };
    return { ...context, node: inOrder, run: { ...run, id: this.clock.id, startedAt: new Date(this.clock.startedAt) } };
  }

  async save(): Promise<void> {
    const { asking, clock } = this;
    const index: Index = { version: 1, asking, clock, isFresh: this.earlier.size === 0, entries: [...this.entries] };
    await writeAtomic(path.join(this.folder, 'index'), this.given.run.vault.seal(JSON.stringify(index)));
  }

  private intercept(channel: Channel): Channel {
    return {
      describe: (request) => channel.describe(request),
      send: async (request, options = {}) => {
        const { key, isRepeat } = this.keyOf(request);
        const stored = isRepeat ? undefined : await this.take(key, options.accepts);
        if (stored) return stored;
        if (this.given.run.snapshot.preview?.stored) {
          if (this.entries.size > 0) this.given.report.cut = true;
          throw notStored();
        }
        const exchange = await channel.send(request, options).catch(async (error: unknown) => {
          if (error instanceof RequestFailure && error.reply && !error.retryable)
            await this.keep(key, { trace: error.trace, reply: error.reply }, error.message);
          throw error;
        });
        await this.keep(key, exchange);
        return exchange;
      },
    };
  }

  /** Equal requests are told apart by their turn. Of a wait only the last answer is kept, and it serves once. */
  private keyOf(request: HttpRequest): { key: string; isRepeat: boolean } {
    const { node, run } = this.given;
    const { method, url, headers, body } = withoutRunKey(request, node);
    const hash = run.vault.keyedHash(hashOf([method, url, headers], body?.bytes));
    const turn = this.counts.get(hash) ?? 0;
    this.counts.set(hash, turn + 1);
    const { waits } = run.model.catalog.of(node);
    return { key: hashOf([hash, waits ? 0 : turn]), isRepeat: waits === true && turn > 0 };
  }

  private async take(key: string, accepts?: (status: number) => boolean): Promise<Exchange | undefined> {
    const found = this.earlier.get(key);
    if (!found) return undefined;
    const { folder, ...entry } = found;
    const { trace, size, error } = entry;
    const isAnswer = accepts?.(entry.reply.status) || (entry.reply.status < 300 && error === undefined);
    if (!isAnswer && error === undefined) return undefined;
    const [file, lent] = [path.join(this.folder, key), path.join(this.given.io.scratchDir, key)];
    // Its preview may have been pruned meanwhile.
    if (!(await unlessMissing(link(path.join(folder, key), file).then(() => true)))) return undefined;
    if (entry.isLarge) await link(file, lent);
    const reply = {
      ...entry.reply,
      bytes: entry.isLarge ? { size, path: lent } : { size, buffer: await readFile(file) },
    };
    this.entries.set(key, entry);
    served.add(trace);
    const { report } = this.given;
    report.fetchedAt = [report.fetchedAt, trace.startedAt].sort()[0];
    if (isAnswer) return { reply, trace };
    throw new RequestFailure(error ?? '', { trace, reply, inDoubt: false, mayHaveActed: false, retryable: false });
  }

  private async keep(key: string, { trace, reply: { bytes, ...reply } }: Exchange, error?: string): Promise<void> {
    const file = path.join(this.folder, key);
    // An earlier answer may lie there, as a link to another preview's file.
    await rm(file, { force: true });
    let { size } = bytes;
    if ('path' in bytes) await link(bytes.path, file);
    else {
      // Servers like to quote the credential that they refuse.
      const kept =
        reply.status < 300
          ? bytes.buffer
          : Buffer.from(this.given.run.secrets.redact(Buffer.from(bytes.buffer).toString()));
      size = kept.length;
      await writeFile(file, kept);
    }
    this.entries.set(key, { trace, reply, size, isLarge: 'path' in bytes, error });
  }
}
