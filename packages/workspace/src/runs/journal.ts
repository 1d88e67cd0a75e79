import { constants, createReadStream, writeFileSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { PenstockError } from '@penstock/model';
import { syncPath } from '../atomic.ts';
import type { Vault } from '../vault.ts';
import type { Lease } from './lease.ts';
import { numbersIn } from './numbered.ts';
import type { Spool } from './spool.ts';

const VERSION = 1;
const GROUP_MS = 100;
const QUICK_WRITE_MS = 2;
// With O_DSYNC a line is written and synced in one call. Windows has no such flag.
const { O_APPEND, O_CREAT, O_WRONLY, O_DSYNC } = constants;

type Sealing = Pick<Vault, 'seal' | 'open'>;

/** For a journal that holds no secret, and must outlast the key. */
export const UNSEALED: Sealing = { seal: (text) => text, open: (text) => text };

interface Line<Entry> {
  version: number;
  entries: Entry[];
}

/**
 * What a node has done so far, for a resumed run to skip. Each attempt appends to a file of its own, so a holder that
 * lost its lease cannot spoil another's. A line is a sealed group of entries, as they may hold signed URLs.
 */
export class Journal<Entry> {
  private waiting: Entry[] = [];
  private needsSpool = false;
  private lastWriteMs = 0;
  private written: Promise<void> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private handle: FileHandle | undefined;

  constructor(
    private readonly folder: string,
    private readonly uses: { vault: Sealing; lease: Lease; spool?: Spool },
  ) {}

  /** The entries of earlier attempts, oldest first. A torn last line is one that nobody had relied on yet. */
  static async *read<Entry>(folder: string, vault: Sealing): AsyncGenerator<{ attempt: number; entry: Entry }> {
    for (const attempt of await numbersIn(folder, 'journal')) {
      const file = path.join(folder, `journal-${attempt}`);
      let torn = false;
      for await (const text of createInterface({ input: createReadStream(file) })) {
        if (torn)
          throw new PenstockError(`The journal ${file} is damaged.`, {
            code: 'run-damaged',
            remedy: 'Start a new run with --restart.',
          });
        torn = !text.endsWith(';');
        if (torn) continue;
        const line: Line<Entry> = JSON.parse(vault.open(text.slice(0, -1)));
        if (line.version !== VERSION) {
          throw new PenstockError('This run was started by a newer Penstock. Upgrade Penstock to resume it.');
        }
        for (const entry of line.entries) yield { attempt, entry };
      }
    }
  }

  /** Reaches the disk shortly, in a group with its neighbours. A failure to write shows in the next `flush`. */
  append(entry: Entry, pointsIntoSpool = false): void {
    this.waiting.push(entry);
    this.needsSpool ||= pointsIntoSpool;
    this.timer ??= setTimeout(() => this.flush().catch(() => undefined), GROUP_MS);
  }

  /** Resolves once all that was appended is on the disk. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.written = this.written.then(() => this.writeGroup());
    return this.written;
  }

  async close(): Promise<void> {
    try {
      await this.flush();
    } finally {
      await this.handle?.close();
    }
  }

  private async writeGroup(): Promise<void> {
    if (this.waiting.length === 0) return;
    const { vault, lease, spool } = this.uses;
    const line: Line<Entry> = { version: VERSION, entries: this.waiting.splice(0) };
    if (this.needsSpool) {
      this.needsSpool = false;
      await spool?.sync();
    }
    lease.check();
    if (!this.handle) {
      this.handle = await open(
        path.join(this.folder, `journal-${lease.number}`),
        O_APPEND | O_CREAT | O_WRONLY | O_DSYNC,
      );
      await Promise.all([this.folder, path.dirname(this.folder)].map(syncPath));
    }
    const text = `${vault.seal(JSON.stringify(line))};\n`;
    const started = performance.now();
    // On a quick disk, the trip through the thread pool would take longer than the write.
    if (this.lastWriteMs < QUICK_WRITE_MS) writeFileSync(this.handle.fd, text);
    else await this.handle.appendFile(text);
    if (!O_DSYNC) await this.handle.datasync();
    this.lastWriteMs = performance.now() - started;
  }
}
