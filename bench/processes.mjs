// What a process and those below it use, as Linux tells it.
import { readFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;
const SAMPLE_MS = 50;

/** Empty for a process that has just ended. */
function read(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

function family(pid) {
  const children = read(pid, `task/${pid}/children`).split(' ').filter(Boolean);
  return [pid, ...children.flatMap(family)];
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const megabytesOf = (pid) => (Number(/VmRSS:\s*(\d+)/.exec(read(pid, 'status'))?.[1] ?? 0) * 1024) / 1e6;

export function cpuSeconds(pid) {
  const ticks = family(pid).flatMap((each) => read(each, 'stat').split(') ').at(-1).split(' ').slice(11, 13));
  return sum(ticks.map(Number)) / TICKS_A_SECOND;
}

/** Gives the function that ends the watch, with the most processes at once and the most memory that they had together. */
export function watchFamily(pid) {
  const most = { processes: 0, megabytes: 0 };
  const sample = () => {
    const pids = family(pid);
    most.processes = Math.max(most.processes, pids.length);
    most.megabytes = Math.max(most.megabytes, sum(pids.map(megabytesOf)));
  };
  const timer = setInterval(sample, SAMPLE_MS);
  sample();
  return () => {
    clearInterval(timer);
    return most;
  };
}

function busyAndStolenTicks() {
  const [user, nice, system, , , irq, softirq, stolen] = read('.', 'stat').split(/\s+/, 9).slice(1).map(Number);
  return [user + nice + system + irq + softirq, stolen];
}

/** Gives the function that says what share of the wanted processor time a virtual machine's host has withheld since. */
export function watchSteal() {
  const before = busyAndStolenTicks();
  return () => {
    const [busy, stolen] = busyAndStolenTicks().map((ticks, index) => ticks - before[index]);
    return stolen / (busy + stolen);
  };
}
