import { rm } from 'node:fs/promises';
import path from 'node:path';
import type { Catalog } from '@penstock/model';
import { type ModelDocument, parseJson, stringifyJson } from '@penstock/model';
import type { AuditChange, AuditEntry } from '@penstock/model/api';
import { listFolder, readIfPresent, writeAtomic } from '../atomic.ts';
import { readStored, writeStored } from '../stored.ts';
import { openVault } from '../vault.ts';
import { changesBetween, concealed } from './changes.ts';
import { requireDraft } from './draft.ts';
import { historyOf, withLaterIds } from './renames.ts';
import { withRestoredNode, withScheduleSwitch } from './restore.ts';

const VERSION = 1;
const MOST_ENTRIES = 200;
const MOST_SNAPSHOT_BYTES = 128 * 1024 * 1024;
/** Edits to one field with no longer a pause between them are one entry. */
const BURST_MS = 5000;

interface Entry extends AuditEntry {
  /** The revisions of its snapshots. */
  before?: string;
  after: string;
  bytes: number;
}

interface Log {
  version: typeof VERSION;
  /** Of the model's file when it was last seen. Any other means that it was edited on disk. */
  revision: string;
  /** Newest first. */
  entries: Entry[];
}

export interface Version {
  revision: string;
  document: ModelDocument;
}

export interface Edit {
  who: string;
  action: AuditEntry['action'];
  at: Date;
  /** It builds on another tab's version, which must stay in the audit. */
  separate?: boolean;
}

/** Typing a header's name changes the name of its field with every key, so only the first word counts. */
const placeOf = ({ nodeId, pipe, field }: AuditChange): string => JSON.stringify([nodeId, pipe, field.split(' ')[0]]);

function continuesBurst(last: Entry, edit: Edit, changes: AuditChange[]): boolean {
  if (edit.separate || last.action !== 'edited' || edit.action !== 'edited' || last.who !== edit.who) return false;
  const places = new Set(last.changes.map(placeOf));
  const isSamePlace = changes.every((change) => change.field !== '' && places.has(placeOf(change)));
  return isSamePlace && edit.at.getTime() - Date.parse(last.at) < BURST_MS;
}

function withinBounds(entries: Entry[]): Entry[] {
  let bytes = 0;
  return entries.slice(0, MOST_ENTRIES).filter((entry) => {
    bytes += entry.bytes;
    return bytes <= MOST_SNAPSHOT_BYTES;
  });
}

/** One model's history: a log of masked changes, and encrypted snapshots that hold the true values for Restore. */
export class Audit {
  private readonly logFile: string;

  constructor(
    private readonly dir: string,
    private readonly catalog: Catalog,
  ) {
    this.logFile = path.join(dir, 'log.json');
  }

  async entries(): Promise<AuditEntry[]> {
    const log = await this.readLog();
    return log?.entries.map(({ id, at, who, action, changes }) => ({ id, at, who, action, changes })) ?? [];
  }

  /** The entries on one node, under whichever id it had. */
  async entriesOf(nodeId: string): Promise<AuditEntry[]> {
    return historyOf(await this.entries(), nodeId);
  }

  /** The model as it is now, with all of it or one node as it was just before or after an entry. */
  async restored(current: ModelDocument, id: number, side: 'before' | 'after', nodeId?: string) {
    const earlier = await this.versionAt(id, side);
    if (!earlier || nodeId === undefined) return earlier && withScheduleSwitch(earlier, current);
    const since = (await this.entries()).filter((entry) => entry.id > id || (entry.id === id && side === 'before'));
    return withRestoredNode(current, withLaterIds(earlier, since, this.catalog), nodeId);
  }

  /** The model just before or after an entry. */
  async versionAt(id: number, side: 'before' | 'after'): Promise<ModelDocument | undefined> {
    const revision = (await this.readLog())?.entries.find((entry) => entry.id === id)?.[side];
    return revision === undefined ? undefined : this.snapshot(revision);
  }

  /** Notes that the model is now this version, unless that is known. The caller holds the model's lock. */
  async record({ revision, document }: Version, edit: Edit): Promise<void> {
    const log = await this.readLog();
    if (log?.revision === revision) return;
    const text = stringifyJson(document);
    await writeAtomic(this.snapshotFile(revision), (await openVault()).seal(text));

    const older =
      log?.entries.map((entry) => ({ ...entry, changes: concealed(entry.changes, this.catalog, document) })) ?? [];
    const [last] = older;
    const { who, action, at } = edit;
    const entry = { who, action, id: (last?.id ?? 0) + 1, at: at.toISOString(), after: revision, bytes: text.length };
    const changes = await this.changesSince(log?.revision, document);
    let entries: Entry[];
    if (!changes) {
      entries = [{ ...entry, action: log ? action : 'created', changes: [] }, ...older];
    } else if (changes.length === 0) {
      entries = older;
    } else if (last && last.after === log?.revision && continuesBurst(last, edit, changes)) {
      const merged = (await this.changesSince(last.before, document)) ?? changes;
      entries = merged.length
        ? older.with(0, { ...entry, id: last.id, before: last.before, changes: merged })
        : older.slice(1);
    } else {
      entries = [{ ...entry, before: log?.revision, changes }, ...older];
    }
    await this.writeLog({ version: VERSION, revision, entries: withinBounds(entries) });
  }

  /** Whether that revision is the last one recorded. */
  async isAt(revision: string): Promise<boolean> {
    return (await this.readLog())?.revision === revision;
  }

  private async changesSince(revision: string | undefined, now: ModelDocument): Promise<AuditChange[] | undefined> {
    // A snapshot that was sealed with another key must not stand in the way of saving.
    const before = revision && (await this.snapshot(revision).catch(() => undefined));
    return before ? changesBetween(before, now, this.catalog) : undefined;
  }

  private snapshotFile(revision: string): string {
    return path.join(this.dir, `${revision}.sealed`);
  }

  private async snapshot(revision: string): Promise<ModelDocument | undefined> {
    const sealed = await readIfPresent(this.snapshotFile(revision));
    return sealed === undefined ? undefined : requireDraft(parseJson((await openVault()).open(sealed)));
  }

  private readLog(): Promise<Log | undefined> {
    return readStored<Log>(this.logFile, VERSION);
  }

  private async writeLog(log: Log): Promise<void> {
    await writeStored(this.logFile, log);
    const needed = new Set([log.revision, ...log.entries.flatMap(({ before, after }) => [before, after])]);
    for (const name of await listFolder(this.dir)) {
      if (name.endsWith('.sealed') && !needed.has(path.basename(name, '.sealed'))) await rm(path.join(this.dir, name));
    }
  }
}
