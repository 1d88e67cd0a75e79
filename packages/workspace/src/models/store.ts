import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, realpath, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Catalog } from '@penstock/model';
import {
  checkModelSize,
  formatModelFile,
  InvalidError,
  type ModelDocument,
  messageOf,
  PenstockError,
  parseModelFile,
} from '@penstock/model';
import { listFolder, unlessMissing, writeAtomic } from '../atomic.ts';
import { withLock } from '../lock.ts';
import { Audit, type Edit, type Version } from './audit.ts';
import { requireDraft } from './draft.ts';
import { MODELS_FOLDER, modelIdentity } from './identity.ts';

export class ModelMissingError extends PenstockError {}
export class ModelConflictError extends PenstockError {}

export interface SavedModel extends Version {
  key: string;
  /** What its runs and marks are kept under. */
  identity: string;
  updatedAt: Date;
}

/** A file in the models folder that cannot be opened. */
export interface BrokenModel {
  key: string;
  revision: string;
  updatedAt: Date;
  problem: string;
}

const RECENT_MS = 1000;

const revisionOf = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 20);

const isKey = (key: string): boolean => /^[^./\\\0][^/\\\0]*$/.test(key) && Buffer.byteLength(key) <= 240;

function keyFor(name: unknown): string {
  const words = (typeof name === 'string' ? name : '').toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['untitled'];
  return [...words.join('-')].slice(0, 50).join('');
}

/** The files of models/, each known by its name less ".json". People and git may change them at any time. */
export class ModelStore {
  readonly dir: string;
  private readonly seen = new Map<string, { stamp: string; model: SavedModel | BrokenModel }>();
  private listing: { models: Promise<(SavedModel | BrokenModel)[]>; staleAt: number } | undefined;

  constructor(
    private readonly workspace: string,
    private readonly catalog: Catalog,
  ) {
    this.dir = path.join(workspace, MODELS_FOLDER);
  }

  /** Last changed first. Only files that have changed are read again. */
  list(): Promise<(SavedModel | BrokenModel)[]> {
    const listing = { models: this.readAll(), staleAt: Number.POSITIVE_INFINITY };
    this.listing = listing;
    return listing.models.finally(() => {
      listing.staleAt = performance.now() + RECENT_MS;
    });
  }

  /** The list that is being made or has just been, as by the scheduler. It may lack a moment's edits on disk. */
  listRecent(): Promise<(SavedModel | BrokenModel)[]> {
    return this.listing && performance.now() < this.listing.staleAt ? this.listing.models : this.list();
  }

  private async readAll(): Promise<(SavedModel | BrokenModel)[]> {
    const keys = (await listFolder(this.dir)).filter((name) => name.endsWith('.json')).map((name) => name.slice(0, -5));
    const models = await Promise.all(keys.map((key) => this.find(key)));
    return models
      .filter((model) => model !== undefined)
      .sort((one, other) => other.updatedAt.getTime() - one.updatedAt.getTime() || one.key.localeCompare(other.key));
  }

  async find(key: string): Promise<SavedModel | BrokenModel | undefined> {
    const found = isKey(key) ? await stat(this.fileOf(key)).catch(() => undefined) : undefined;
    if (!found?.isFile()) {
      this.seen.delete(key);
      return undefined;
    }
    const stamp = `${found.ino} ${found.size} ${found.ctimeMs}`;
    const known = this.seen.get(key);
    if (known?.stamp === stamp) return known.model;
    const loaded = await this.load(key);
    // A full or read-only disk stops the audit from noting an edit, but not the model from being read.
    const model = loaded && (await this.recorded(loaded).catch(() => loaded));
    if (model) this.seen.set(key, { stamp, model });
    return model;
  }

  async read(key: string): Promise<SavedModel> {
    const model = await this.find(key);
    if (!model) throw this.missing(key);
    if ('problem' in model) throw new InvalidError(`${MODELS_FOLDER}/${key}.json cannot be opened. ${model.problem}`);
    return model;
  }

  /** The key of a deleted model is not given again, since the new model would inherit its marks and runs. */
  create(document: ModelDocument, who: string, wantedKey = keyFor(document.name)): Promise<SavedModel> {
    return withLock(path.join(this.workspace, 'audit', '.new.lock'), async () => {
      let key = wantedKey;
      for (let number = 2; existsSync(this.fileOf(key)) || existsSync(this.auditDir(key)); number++) {
        key = `${wantedKey}-${number}`;
      }
      return this.locked(key, () => this.write(key, document, { who, action: 'created' }));
    });
  }

  /** Refused unless `revision` is still that of the file. */
  save(key: string, { document, revision }: Version, edit: Omit<Edit, 'at'>): Promise<SavedModel> {
    return this.locked(key, async () => {
      const current = await this.loadAndRecord(key);
      if (!current) throw this.missing(key);
      if (current.revision === revision) return this.write(key, document, edit);
      // A save whose reply was lost may come again.
      if (
        'document' in current &&
        current.revision === revisionOf(formatModelFile(requireDraft(document), this.catalog))
      )
        return current;
      const state = 'problem' in current ? ` It cannot be opened now: ${current.problem}` : '';
      throw new ModelConflictError(
        `${MODELS_FOLDER}/${key}.json was changed in another tab or on disk since this copy was opened, so nothing was saved.${state}`,
      );
    });
  }

  async remove(key: string): Promise<void> {
    if (!(await this.find(key))) throw this.missing(key);
    await this.locked(key, () => rm(this.fileOf(key), { force: true }));
    this.seen.delete(key);
    this.listing = undefined;
  }

  audit(key: string): Audit {
    return new Audit(this.auditDir(key), this.catalog);
  }

  private fileOf(key: string): string {
    return path.join(this.dir, `${key}.json`);
  }

  private auditDir(key: string): string {
    return path.join(this.workspace, 'audit', key);
  }

  private missing(key: string): ModelMissingError {
    return new ModelMissingError(`There is no model "${key}". Its file may have been deleted or renamed.`);
  }

  private async locked<T>(key: string, work: () => Promise<T>): Promise<T> {
    if (!isKey(key)) throw this.missing(key);
    return withLock(path.join(this.workspace, 'audit', `.${key}.model.lock`), work);
  }

  private saved(key: string, version: Version, updatedAt: Date): SavedModel {
    return { key, ...version, updatedAt, identity: modelIdentity(this.workspace, this.fileOf(key), version.document) };
  }

  private async load(key: string): Promise<SavedModel | BrokenModel | undefined> {
    const found = await unlessMissing(stat(this.fileOf(key)));
    if (!found) return undefined;
    let revision = 'unreadable';
    try {
      checkModelSize(found.size);
      const bytes = await readFile(this.fileOf(key));
      revision = revisionOf(bytes);
      return this.saved(key, { revision, document: requireDraft(parseModelFile(bytes)) }, found.mtime);
    } catch (error) {
      return { key, revision, updatedAt: found.mtime, problem: messageOf(error) };
    }
  }

  /** The lock is slow, and most files are as the audit last saw them. */
  private async recorded(model: SavedModel | BrokenModel): Promise<SavedModel | BrokenModel | undefined> {
    if (await this.audit(model.key).isAt(model.revision)) return model;
    return this.locked(model.key, () => this.loadAndRecord(model.key));
  }

  private async loadAndRecord(key: string): Promise<SavedModel | BrokenModel | undefined> {
    const model = await this.load(key);
    if (model && 'document' in model) {
      await this.audit(key).record(model, { who: 'on disk', action: 'edited-on-disk', at: model.updatedAt });
    }
    return model;
  }

  private async write(key: string, document: ModelDocument, edit: Omit<Edit, 'at'>): Promise<SavedModel> {
    const text = formatModelFile(requireDraft(document), this.catalog);
    checkModelSize(Buffer.byteLength(text));
    // A link stays a link, and a file that someone made private stays private.
    const file = (await unlessMissing(realpath(this.fileOf(key)))) ?? this.fileOf(key);
    await writeAtomic(file, text, (await unlessMissing(stat(file)))?.mode);
    this.seen.delete(key);
    this.listing = undefined;
    const model = this.saved(key, { revision: revisionOf(text), document }, new Date());
    await this.audit(key).record(model, { ...edit, at: model.updatedAt });
    return model;
  }
}
