import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import {
  type DestinationState,
  type Lease,
  listFolder,
  MarkStore,
  type RunStore,
  runNumberOf,
} from '@penstock/workspace';
import { pruneDeliveries } from './sheets.ts';

const remembers = ({ marks, seen, columns, inherits, keepsInStep }: DestinationState): boolean =>
  marks.length + seen.length + columns.length > 0 || inherits || keepsInStep === true;

/** Deletes what only runs that are gone had a use for. Marks, the hashes of incremental rows and a sync's keys stay. */
export async function pruneDestinations(
  workspace: string,
  store: RunStore,
  model: string,
  lease: Lease,
): Promise<void> {
  const marks = new MarkStore(workspace);
  const { destinations } = await marks.read(model);
  if (destinations.length === 0) return;
  const runs = new Set((await store.ids(model, 'runs')).map(runNumberOf));
  const scratchDir = await mkdtemp(path.join(tmpdir(), 'penstock-'));
  const unused = new Set<string>();
  try {
    for (const state of destinations) {
      lease.check();
      const folder = path.join(marks.deliveriesFolder(model), state.id);
      const remaining = await pruneDeliveries(folder, `since-${state.since}`, runs, scratchDir);
      if (remaining === 0 && !remembers(state)) unused.add(state.id);
      for (const name of await listFolder(folder)) {
        const isStray = name.startsWith('seen-') && !state.seen.some(({ file }) => file === name);
        if (isStray) await rm(path.join(folder, name), { force: true });
      }
    }
  } finally {
    await rm(scratchDir, { recursive: true, force: true });
  }
  if (unused.size === 0) return;
  await marks.change(model, (all) => {
    all.destinations = all.destinations.filter(({ id }) => !unused.has(id));
  });
  for (const id of unused) await rm(path.join(marks.deliveriesFolder(model), id), { recursive: true, force: true });
}
