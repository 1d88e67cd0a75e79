import { findPostgres } from '@penstock/testkit';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { historyOf } from './simulation/history.mjs';
import { startRig } from './simulation/rig.mjs';
import { simulate } from './simulation/simulate.mjs';

const KINDS = ['post', 'put', 'sync', 'file-append', 'file-merge', 'table-append', 'table-merge'];

describe.skipIf(!findPostgres().path)('a history of changes, faults, kills and edits', () => {
  let rig: Awaited<ReturnType<typeof startRig>>;
  beforeAll(async () => {
    rig = await startRig();
  }, 240_000);
  afterAll(() => rig.stop());

  test.for(KINDS)('loses and doubles no row, and comes to rest: %s', { timeout: 240_000 }, async (kind, { expect }) => {
    const { violations, story } = await simulate(historyOf(1 + KINDS.indexOf(kind), [kind]), rig);
    expect(violations, story).toEqual([]);
  });
});
