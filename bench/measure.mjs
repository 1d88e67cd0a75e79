import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { watchFamily } from './processes.mjs';

export const COMMAND = path.resolve(import.meta.dirname, '..', process.env.PENSTOCK_BIN ?? 'dist/penstock.js');

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Times one whole process, from its start to its exit. Its peak memory includes that of its children. */
export async function timeProcess(command, args, { cwd, env, code: expected = 0 } = {}) {
  const isNode = command === process.execPath;
  const hook = isNode ? ['--require', path.join(import.meta.dirname, 'usage.cjs')] : [];
  const started = performance.now();
  const child = spawn(command, [...hook, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    timeout: 600_000,
  });
  const stopWatching = watchFamily(child.pid);
  const [stdout, stderr, usage, [code]] = await Promise.all([...child.stdio.slice(1).map(text), once(child, 'close')]);
  const seconds = (performance.now() - started) / 1000;
  const together = stopWatching().megabytes;
  if (code !== expected) throw new Error(`${args.join(' ')} ended with ${code}:\n${stdout}${stderr}`);
  const { maxRSS = 0, userCPUTime, systemCPUTime } = JSON.parse(usage || '{}');
  const megabytes = Math.max(together, (maxRSS * 1024) / 1e6);
  return { seconds, megabytes, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, stdout, stderr };
}

export function timePenstock(dir, model, { args = [], env, code } = {}) {
  mkdirSync(dir, { recursive: true });
  writeFileSync(path.join(dir, 'model.json'), JSON.stringify(model));
  return timeProcess(process.execPath, [COMMAND, 'run', 'model.json', ...args], {
    cwd: dir,
    env: { PENSTOCK_WORKSPACE: path.join(dir, 'workspace'), PENSTOCK_KEY: 'benchmark', ...env },
    code,
  });
}

export function inFreshFolder(scratch, work) {
  const dir = mkdtempSync(path.join(scratch, 'run-'));
  return work(dir).finally(() => rmSync(dir, { recursive: true, force: true }));
}

/**
 * The median time and the highest peak of each contender, which gets a fresh folder each time. They take turns, so
 * that a slow minute hits all alike. The first contender goes once more beforehand, to fill the API's caches.
 */
export async function compare(scratch, contenders, rounds = 3) {
  const samples = contenders.map(() => []);
  await inFreshFolder(scratch, contenders[0]);
  for (let round = 0; round < Number(process.env.BENCH_ROUNDS ?? rounds); round++)
    for (const [index, contender] of contenders.entries()) samples[index].push(await inFreshFolder(scratch, contender));
  return samples.map((all) => ({
    seconds: median(all.map(({ seconds }) => seconds)),
    megabytes: Math.max(...all.map(({ megabytes }) => megabytes)),
  }));
}

export const shown = ({ seconds, megabytes }) =>
  `${seconds.toFixed(2)} s${megabytes ? `, ${Math.round(megabytes)} MB` : ''}`;

const verdict = (figure, target, holds) => `${figure} (${target}${holds ? '' : ', MISSED'})`;
export const atLeast = (ratio, least) => verdict(`${ratio.toFixed(2)}×`, `≥ ${least}×`, ratio >= least);
export const atMost = (ratio, most) => verdict(`${ratio.toFixed(2)}×`, `≤ ${most}×`, ratio <= most);
export const under = (value, most, unit, digits = 0) =>
  verdict(`${value.toFixed(digits)} ${unit}`, `< ${Math.round(most)} ${unit}`, value < most);

export function printTable(head, rows = []) {
  console.log(`\n| ${head.join(' | ')} |\n|${'---|'.repeat(head.length)}`);
  for (const row of rows) printRow(row);
}

export const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);
