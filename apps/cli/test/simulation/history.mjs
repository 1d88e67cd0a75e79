// A history is plain data: a setup and its steps. Any step may be left out, which is how a failing one is shrunk.
import { randomFrom } from './random.mjs';

const KINDS = { post: 5, put: 1, sync: 3, 'file-append': 2, 'file-merge': 1, 'table-append': 2, 'table-merge': 1 };
const COMMANDS = { plain: 6, resume: 6, schedule: 4, resend: 2, 'resend older': 2, full: 1, restart: 1 };
const CHANGES = { add: 4, 'add late': 1, 'add bad': 2, change: 4, spoil: 1, correct: 2, delete: 2 };
const TROUBLES = { refuse: 3, accept: 2, 'expire cursors': 1 };
const EDITS = ['page size', 'token', 'rename', 'lookback', 'wider filter', 'batch size', 'target', 'parameter'];
const MORE_EDITS = ['one more exporter', 'drop', 'drop', 'gate', 'gate'];

export const isHttp = ({ kind }) => !kind.includes('-');

function exporterFrom({ weighted, pick, chance }, kinds) {
  const kind = weighted(kinds);
  if (kind.startsWith('file')) return { kind, format: pick(['csv', 'json', 'jsonl']) };
  if (kind.startsWith('table')) return { kind };
  return {
    kind,
    keyed: kind !== 'put' && chance(0.4),
    batch: kind === 'put' ? 1 : pick([1, 1, 3]),
    concurrency: pick([1, 3]),
    onError: pick(['fail', 'continue']),
  };
}

function stopFrom({ weighted, below, pick }, exporters) {
  const signal = weighted({ SIGKILL: 5, SIGINT: 3, SIGTERM: 1 });
  const at =
    signal === 'SIGKILL' ? weighted({ request: 3, rename: 2, commit: exporters.every(isHttp) ? 0 : 4 }) : 'request';
  if (at === 'request') return { signal, at, count: 1 + below(7), delay: pick([0, 0, 3, 30]) };
  return { signal, at, count: at === 'rename' ? 1 + below(16) : 1, when: pick(['before', 'after', 'after']) };
}

/** `only` names the kinds of exporter to draw from. */
export function historyOf(seed, only = Object.keys(KINDS)) {
  const random = randomFrom(seed);
  const { below, chance, pick, weighted } = random;
  const kinds = Object.fromEntries(only.map((kind) => [kind, KINDS[kind]]));
  const incremental = chance(0.6) && pick(['number', 'time']);
  const setup = {
    rows: 4 + below(4),
    incremental,
    // A mark is sound only over pages of one moment, which a cursor gives.
    paging: pick(incremental ? ['cursor', 'cursor', 'none'] : ['cursor', 'offset', 'page']),
    sql: chance(0.4) && pick(['row by row', 'sorted']),
    retries: pick([0, 0, 1, 2]),
    stalls: chance(0.15),
    exporters: [exporterFrom(random, kinds), exporterFrom(random, kinds)],
    inUse: pick([1, 1, 2]),
    catchUp: pick(['resume', 'schedule']),
  };
  const steps = [];
  for (let runs = 4 + below(4); runs > 0; runs--) {
    const isFirst = steps.length === 0;
    for (let count = below(4); count > 0; count--)
      steps.push({ do: weighted(chance(0.75) ? CHANGES : TROUBLES), which: below(100) });
    if (!isFirst && chance(0.6)) steps.push({ do: pick([...EDITS, ...MORE_EDITS]), which: below(100) });
    steps.push({
      run: isFirst ? 'plain' : weighted(COMMANDS),
      ...(chance(0.6) && { faults: 1 + below(1e6) }),
      ...(chance(0.35) && { stop: stopFrom(random, setup.exporters.slice(0, setup.inUse)) }),
      ...(chance(0.05) && { site: 'once' }),
    });
  }
  // Drawn last, so that the rest of a seed's history does not depend on it.
  setup.onNodeError = pick(['fail', 'continue']);
  for (const step of steps) if (step.run === 'plain' && chance(0.3)) step.only = 1 + below(2);
  return { setup, steps };
}
