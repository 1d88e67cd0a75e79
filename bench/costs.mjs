// Inputs whose cost could grow faster than they do. Each gives one row of the table.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { finishedRun, withSandbox } from './kit.mjs';
import { atMost, compare, inFreshFolder, shown, timePenstock, under } from './measure.mjs';
import { rowsDelivered, rowsIn } from './outputs.mjs';
import { cpuSeconds, watchFamily } from './processes.mjs';
import { range } from './rows.mjs';
import { chain, collector, sourceFile, toParquet } from './workloads.mjs';

async function manyFiles(bench) {
  const { url } = await sourceFile(bench, 'grouped.csv', 1_000_000);
  const into = (name, count) => async (dir) => {
    const save = { id: 'save', type: 'file-exporter', path: `out/${name}.csv` };
    const sample = await timePenstock(dir, chain(collector('get', url), save));
    assert.equal(readdirSync(path.join(dir, 'out')).length, count);
    assert.equal(await rowsIn(path.join(dir, 'out/*.csv')), 1_000_000);
    return sample;
  };
  const [many, one] = await compare(bench.scratch, [into('$in.g', 500), into('all', 1)]);
  const title = '1,000,000 rows to 500 CSV files';
  return [title, shown(many), `one file: ${shown(one)}`, atMost(many.seconds / one.seconds, 3)];
}

async function manyQueries({ api, scratch }) {
  const queries = range(200).map((index) => ({ id: `q${index}`, type: 'sql', query: `SELECT *, ${index} FROM get` }));
  const model = {
    penstock: 1,
    nodes: [collector('get', `${api}/item?id=1`), ...queries],
    pipes: queries.map(({ id }) => ({ from: 'get', to: id })),
  };
  const ours = await inFreshFolder(scratch, (dir) => timePenstock(dir, model));
  return ['200 `sql` nodes side by side on one row', shown(ours), '', under(ours.megabytes, 450, 'MB')];
}

async function sparseKeys({ scratch }) {
  const ours = await inFreshFolder(scratch, (dir) => {
    writeFileSync(path.join(dir, 'in.json'), JSON.stringify(range(9999).map((index) => ({ [`k${index}`]: 1 }))));
    return timePenstock(dir, chain({ id: 'get', type: 'file-collector', path: 'in.json' }), { code: 1 });
  });
  assert.match(ours.stderr, /keyColumn/);
  const title = '9,999 rows with a different key each';
  return [title, `refused after ${shown(ours)}`, '', under(ours.megabytes, 600, 'MB')];
}

async function sort(bench) {
  const { url } = await sourceFile(bench, 'rows.csv', 4_000_000);
  const sorted = { id: 'sort', type: 'sql', query: 'FROM get ORDER BY email' };
  const ours = await inFreshFolder(bench.scratch, async (dir) => {
    const sample = await timePenstock(dir, chain(collector('get', url), sorted, toParquet));
    assert.equal(await rowsDelivered(bench.api, dir), 4_000_000);
    return sample;
  });
  return ['Sorting 4,000,000 rows in `sql`', shown(ours), '', under(ours.megabytes, 600, 'MB')];
}

const downloads = ({ api }) =>
  withSandbox(async (box) => {
    box.write('workspace/models/rows.json', chain(collector('get', `${api}/rows.csv?rows=100000`)));
    const server = await box.serve();
    const { id } = await finishedRun(server, 'rows');
    const [stopWatching, started] = [watchFamily(server.child.pid), performance.now()];
    const download = async () => {
      const reply = await server.fetch(`/api/runs/${id}/nodes/get/download?format=csv`);
      assert.equal((await reply.text()).split('\n').length, 100_002);
    };
    await Promise.all(range(40).map(download));
    const { processes, megabytes } = stopWatching();
    const took = shown({ seconds: (performance.now() - started) / 1000, megabytes });
    return ['40 downloads of 100,000 rows at once', took, '', under(processes, 8, 'processes')];
  });

const idleSchedules = ({ api }) =>
  withSandbox(async (box) => {
    const [models, seconds] = [500, 30];
    const model = { ...chain(collector('get', `${api}/item?id=1`)), schedule: { cron: '0 3 29 2 *' } };
    for (const index of range(models)) box.write(`workspace/models/m${index}.json`, { ...model, id: `m${index}` });
    const { child } = await box.serve();
    const isNoted = (index) => existsSync(path.join(box.workspace, 'schedules', `m${index}.json`));
    while (!range(models).every(isNoted)) await sleep(1000);
    // Until the collector has tidied up after the start.
    await sleep(15_000);
    const before = cpuSeconds(child.pid);
    await sleep(seconds * 1000);
    const percent = (100 * (cpuSeconds(child.pid) - before)) / seconds;
    return ['500 scheduled models, idle', `${percent.toFixed(2)}% of a core`, '', under(percent, 1, '%', 2)];
  });

function megabytesIn(dir) {
  // A hard link takes no room of its own.
  const files = readdirSync(dir, { recursive: true }).map((name) => statSync(path.join(dir, name)));
  return [...new Map(files.map(({ ino, size }) => [ino, size])).values()].reduce((sum, size) => sum + size, 0) / 1e6;
}

async function singleRows(bench) {
  const { url } = await sourceFile(bench, 'rows.csv', 100_000);
  const send = { id: 'send', type: 'http-exporter', url: `${bench.api}/inbox`, maxLength: 1 };
  return inFreshFolder(bench.scratch, async (dir) => {
    const ours = await timePenstock(dir, chain(collector('get', url), send));
    assert.equal(await rowsDelivered(bench.api, dir), 100_000);
    const disk = under(megabytesIn(path.join(dir, 'workspace')), 136, 'MB');
    return [
      '100,000 single-row exports',
      shown(ours),
      '',
      `${under(ours.cpuSeconds, 35, 's')} of CPU, ${disk} of disk`,
    ];
  });
}

export const COSTS = {
  'many-files': manyFiles,
  'many-queries': manyQueries,
  'sparse-keys': sparseKeys,
  sort,
  downloads,
  schedules: idleSchedules,
  'single-rows': singleRows,
};
