// npm run bench -- [PART...]. Without a part it runs all but `limits`, which needs 20 GB of disk. It prints Markdown.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { arch, availableParallelism, platform, tmpdir, totalmem } from 'node:os';
import path from 'node:path';
import { COSTS } from './costs.mjs';
import { JOBS, jobs } from './jobs.mjs';
import { limits } from './limits.mjs';
import { printRow, printTable } from './measure.mjs';
import { watchSteal } from './processes.mjs';
import { SINGLE_MEASURES } from './single-measures.mjs';
import { besideOthers, tenTimes } from './throughput.mjs';
import { workloads } from './workloads.mjs';

const PARTS = [
  ...workloads('').map(({ name }) => name),
  ...[JOBS, COSTS, SINGLE_MEASURES].flatMap(Object.keys),
  'scale',
  'limits',
];
const wanted = process.argv.slice(2);
if (wanted.some((part) => !PARTS.includes(part))) {
  console.error(`The parts are: ${PARTS.join(', ')}.`);
  process.exit(2);
}
const picks = (part) => wanted.length === 0 || wanted.includes(part);

const scratch = mkdtempSync(path.join(tmpdir(), 'penstock-bench-'));
const mock = spawn(process.execPath, [path.join(import.meta.dirname, 'mock-api.mjs'), scratch], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const api = String((await once(mock.stdout, 'data'))[0]).trim();
  const bench = { api, scratch, picks };
  console.log(
    `${availableParallelism()} ${arch()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${platform()}, Node ${process.version}`,
  );
  const stolen = watchSteal();
  await besideOthers(bench);
  if (picks('scale')) await tenTimes(bench);
  await jobs(bench);
  for (const [heading, measures] of Object.entries({ Input: COSTS, Measure: SINGLE_MEASURES })) {
    const parts = Object.keys(measures).filter(picks);
    if (parts.length > 0) printTable([heading, 'Penstock', 'Beside', 'Result']);
    for (const part of parts) printRow(await measures[part](bench));
  }
  if (wanted.includes('limits')) await limits(bench);
  if (stolen() > 0) console.log(`\nThe host withheld ${Math.round(100 * stolen())}% of the processor time (steal).`);
} finally {
  mock.kill();
  rmSync(scratch, { recursive: true, force: true });
}
