import type { Load, Locating } from '@penstock/engine/runtime';
import type { Bytes } from '@penstock/model';
import type { Glob } from '../globs.ts';

export type StoreContext = Pick<Locating, 'open' | 'filesDir' | 'workspace' | 'stop'>;

export interface FileStatus {
  isEmpty: boolean;
  /** Another text whenever the content may have changed. */
  version: string;
}

export interface FileContent {
  bytes: Bytes;
  version: string;
  contentType?: string | undefined;
}

/** Rows that must be added once, though the end of a write may never be heard of. */
export type Once = Pick<Load, 'id' | 'receipt' | 'beforeCommit' | 'afterRefusal'>;

export interface FileWrite {
  name: string;
  mediaType: string;
  /** The new content is made from the old. */
  keepsRows: boolean;
  /** Writes the new content to `draft`. Both are local paths, and `existing` may be missing. It may be called again. */
  fill(files: { existing: string; draft: string }): Promise<void>;
  once?: Once | undefined;
}

/** One node's writes in one attempt. */
export interface Writing {
  /** Tells this node's drafts from any other's, so that it can clear those of an attempt that was killed. */
  id: string;
  attempt: number;
  /** Outlasts the run. */
  stateDir: string;
  scratchDir: string;
  /** Drops even a request that may take effect, which a plain stop hears out. */
  abort: AbortSignal;
  /** Throws if another process has taken the run over. */
  checkLease(): void;
  warn(message: string): void;
}

/** Where the file nodes read and write. Names are relative to its root, and one that leaves the root is refused. */
export interface FileStore {
  /** The same for all names of one file, and for no other file of any store. */
  locate(name: string): string;
  /** As `locate`, to be remembered from run to run. */
  address(name: string): Promise<string>;
  /** One spelling for a name that was made from a row. */
  normalize(name: string): string;
  /** The name as a report gives it. */
  describe(name: string): string;
  /** The error for a file that is not there. `what` follows "There is no file". */
  missing(what: string): Error;
  status(name: string): Promise<FileStatus | undefined>;
  /** The file of exactly that name, or else those that match it as a glob, in order of name. */
  find(name: string, glob: Glob): Promise<string[]>;
  /** Its bytes last as long as `scratchDir`. */
  read(name: string, io: { scratchDir: string; signal: AbortSignal }): Promise<FileContent | undefined>;
  /** Clears what killed attempts left round these files, and gives a function that replaces one, whole or not at all. */
  writer(names: string[], writing: Writing): Promise<(write: FileWrite) => Promise<void>>;
}
