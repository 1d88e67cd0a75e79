import path from 'node:path';
import {
  type ConnectionDocument,
  type JsonObject,
  type ModelDocument,
  PenstockError,
  stringifyJson,
} from '@penstock/model';
import { readIfPresent, writeAtomic } from '../atomic.ts';
import { parseStored } from '../stored.ts';
import type { Vault } from '../vault.ts';

/** All that a process needs to run or resume a run. It is sealed, as a model may hold typed credentials. */
export interface Snapshot {
  version: 2;
  document: ModelDocument;
  /** The same in all of the model's environments. */
  modelIdentity?: string | undefined;
  /** Only those that were given in place of the model's defaults. */
  params: JsonObject;
  /** Relative to the workspace where it lies inside, since machines may mount that in different places. */
  filesDir: string;
  full: boolean;
  /** It runs just these nodes and what feeds them. */
  only?: string[] | undefined;
  /** It sends again what the run before it had delivered. */
  restart?: boolean;
  /** Attempts are counted over all runs of the model, by its lease. This run's are from here on. */
  firstAttempt: number;
  /** What attempts before this one read from the sources is read again. */
  readSince: number;
  /** Rows that attempts before this one left open were dismissed. */
  givenUpBefore: number;
  /** Requests that attempts before this one left in doubt are sent again. */
  resendBefore: number;
  connections: Record<string, ConnectionDocument>;
  /** The model that a run of version 1 had when it stopped. */
  upgraded?: ModelDocument | undefined;
  preview?: { target?: string; limit: number; fresh: boolean; stored?: boolean | undefined };
}

const fileIn = (run: string): string => path.join(run, 'snapshot');

export const writeSnapshot = (run: string, vault: Vault, snapshot: Snapshot): Promise<void> =>
  writeAtomic(fileIn(run), `${vault.seal(stringifyJson(snapshot))}\n`);

export async function readSnapshot(run: string, vault: Vault): Promise<Snapshot> {
  const sealed = await readIfPresent(fileIn(run));
  if (sealed === undefined)
    throw new PenstockError(`${fileIn(run)} is missing.`, {
      code: 'run-damaged',
      remedy: 'Start a new run with --restart.',
    });
  return parseStored<Snapshot>(vault.open(sealed), 2, fileIn(run), 'snapshot');
}
