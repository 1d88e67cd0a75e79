import assert from 'node:assert/strict';
import path from 'node:path';
import { atLeast, atMost, compare, printRow, printTable, shown, timePenstock, timeProcess, under } from './measure.mjs';
import { installNodeRed, nodeRedArguments } from './node-red.mjs';
import { rowsDelivered } from './outputs.mjs';
import { workloads } from './workloads.mjs';

const ROUNDS = 5;
const PEAK_MB = 450;
const PEAK_AT_TEN_TIMES_MB = 560;

/** A contender whose time counts only if it delivered every row. */
const checked = (api, workload, run) => async (dir) => {
  const sample = await run(dir);
  assert.equal(await rowsDelivered(api, dir), workload.rows, workload.title);
  return sample;
};

const penstock = (api, workload) => checked(api, workload, (dir) => timePenstock(dir, workload.model));

export async function besideOthers({ api, scratch, picks }) {
  const chosen = workloads(api).filter(({ name }) => picks(name));
  if (chosen.length === 0) return;
  printTable([
    'Workload',
    'Penstock',
    'Floor',
    `Node-RED ${installNodeRed()}`,
    'Faster than Node-RED',
    'Over the floor',
    'Peak',
  ]);
  for (const workload of chosen) {
    const script = (argumentsIn) =>
      checked(api, workload, (cwd) => timeProcess(process.execPath, argumentsIn(cwd), { cwd }));
    const [ours, floor, nodeRed] = await compare(
      scratch,
      [
        penstock(api, workload),
        script(() => [path.join(import.meta.dirname, 'floor.mjs'), workload.name, JSON.stringify(workload.urls)]),
        script((dir) => nodeRedArguments(dir, workload)),
      ],
      ROUNDS,
    );
    printRow([
      workload.title,
      shown({ seconds: ours.seconds }),
      shown(floor),
      shown(nodeRed),
      atLeast(nodeRed.seconds / ours.seconds, workload.targets.faster),
      atMost(ours.seconds / floor.seconds, workload.targets.overFloor),
      under(ours.megabytes, PEAK_MB, 'MB'),
    ]);
  }
}

export async function tenTimes({ api, scratch, picks }) {
  if (workloads(api).some(({ name }) => picks(name)))
    printTable(['Ten times the job', 'Once', 'Ten times', 'Ratio', 'Peak']);
  const larger = workloads(api, 10);
  for (const [index, workload] of workloads(api).entries()) {
    if (!picks(workload.name)) continue;
    const [tenfold, single] = await compare(scratch, [penstock(api, larger[index]), penstock(api, workload)], 1);
    const isCsv = workload.name === 'csv';
    const peak = isCsv ? under(tenfold.megabytes, PEAK_AT_TEN_TIMES_MB, 'MB') : `${Math.round(tenfold.megabytes)} MB`;
    printRow([
      workload.title,
      shown({ seconds: single.seconds }),
      shown({ seconds: tenfold.seconds }),
      atMost(tenfold.seconds / single.seconds, isCsv ? 11 : 10),
      peak,
    ]);
  }
}
