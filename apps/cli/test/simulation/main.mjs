// Runs the fault simulation: npm run simulate -- [COUNT] [FIRST SEED] [--seeds 3,17] [--only post,sync] [--shrink] [--tell]
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { historyOf } from './history.mjs';
import { startRig } from './rig.mjs';
import { shrink, simulate } from './simulate.mjs';

const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seeds: text, only: text, shrink: flag, tell: flag },
});
const [count = 500, first = 1] = positionals.map(Number);
const seeds = values.seeds?.split(',').map(Number) ?? Array.from({ length: count }, (_, index) => first + index);
const waiting = seeds.values();
const totals = { runs: 0, faults: 0, kills: 0, cancels: 0 };
const failed = [];
let done = 0;

const rig = await startRig();

async function work() {
  for (const seed of waiting) {
    const history = historyOf(seed, values.only?.split(','));
    const result = await simulate(history, rig);
    for (const name of Object.keys(totals)) totals[name] += result.counts[name];
    const [violation] = result.violations;
    if (violation) failed.push(`${seed} (${violation.rule})`);
    const { story } = violation && values.shrink ? await shrink(history, result, rig) : result;
    if (violation || values.tell) console.log(`seed ${seed}: ${story}\n`);
    if (++done % 50 === 0) console.log(`${done} of ${seeds.length} seeds done`);
  }
}

// A history often waits, for retries and time-outs.
await Promise.all(Array.from({ length: availableParallelism() * 2 }, work)).finally(rig.stop);
console.log(
  `${done} histories, with ${totals.runs} commands, ${totals.faults} faults, ${totals.kills} kills and ${totals.cancels} cancels. ` +
    (failed.length > 0 ? `${failed.length} broke a promise: ${failed.join(', ')}.` : 'None broke a promise.'),
);
process.exitCode = failed.length > 0 ? 1 : 0;
