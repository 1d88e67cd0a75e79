import { appendFileSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type Scratch, scratchFolder } from '@penstock/testkit';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Journal, Lease, LeaseLostError, openVault, RunStore, Spool } from '../src/index.ts';

let scratch: Scratch;
beforeEach(() => {
  vi.stubEnv('PENSTOCK_KEY', 'test key');
  scratch = scratchFolder();
});
afterEach(() => scratch.remove());

const TERMS = { runId: 'a', state: 'running', seconds: 30 };
const take = async () => Lease.take(scratch.dir, await Lease.holder(scratch.dir), TERMS);

async function entries(vault) {
  const found = [];
  for await (const { attempt, entry } of Journal.read(scratch.dir, vault)) found.push([attempt, entry]);
  return found;
}

test('of many who want a lease at once, one gets it', async () => {
  const holder = await Lease.holder(scratch.dir);
  const leases = await Promise.all(Array.from({ length: 8 }, () => Lease.take(scratch.dir, holder, TERMS)));
  expect(leases.filter(Boolean)).toHaveLength(1);
  expect(await Lease.holder(scratch.dir)).toMatchObject({ alive: true, pid: process.pid });
});

test('a silent holder may be followed, and finds that out however many came after', async () => {
  const first = await take();
  const longAgo = new Date(Date.now() - 31_000);
  utimesSync(path.join(scratch.dir, 'lease-1'), longAgo, longAgo);
  expect((await Lease.holder(scratch.dir)).alive).toBe(false);
  for (const _ of [2, 3]) {
    await (await take()).release();
    expect(() => first.check()).toThrow(LeaseLostError);
  }
});

test('a journal keeps its attempts in order, past a torn line, and refuses a writer without the lease', async () => {
  const vault = await openVault();
  const open = async () => {
    const lease = await take();
    return new Journal(scratch.dir, { vault, lease, spool: new Spool(scratch.dir, lease.number) });
  };
  const first = await open();
  first.append('one');
  await first.flush();
  appendFileSync(path.join(scratch.dir, 'journal-1'), 'v1.torn');
  const second = await open();
  second.append('two');
  await second.close();
  first.append('late');
  await expect(first.close()).rejects.toThrow(LeaseLostError);
  expect(await entries(vault)).toEqual([
    [1, 'one'],
    [2, 'two'],
  ]);
});

test('a journal of a later release is refused', async () => {
  const vault = await openVault();
  writeFileSync(path.join(scratch.dir, 'journal-1'), `${vault.seal('{"version":2,"entries":[]}')};\n`);
  await expect(entries(vault)).rejects.toThrow(/newer Penstock/);
});

test('no run id leads out of the workspace', async () => {
  writeFileSync(path.join(scratch.dir, 'report.json'), '{"version":1}');
  expect(await new RunStore(path.join(scratch.dir, 'workspace')).read('../..')).toBeUndefined();
});
