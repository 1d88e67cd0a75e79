// Tries each limit just under and well over, and the 1 GB replies. A process that passes a cap is killed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { COMMAND, printRow, printTable, shown } from './measure.mjs';
import { CSV_HEADER, csvLine, jsonRow, range } from './rows.mjs';

const MiB = 2 ** 20;
const GiB = 2 ** 30;
const CAP_MB = 4000;
const CAP_SECONDS = 400;

const CSV_BLOCK = range(8000).map(csvLine).join('');
const JSON_ROWS = range(4000).map((id) => JSON.stringify(jsonRow(id)));

/** A body of about `bytes`, made as it is sent. */
function* repeated(head, block, bytes, tail = '') {
  const buffer = Buffer.from(block);
  yield head;
  for (let sent = buffer.length; sent <= bytes; sent += buffer.length) yield buffer;
  yield tail;
}

const reply = (type, body, headers, status = 200) => ({ status, headers: { 'content-type': type, ...headers }, body });
const json = (body) => reply('application/json', body);
const csv = (bytes) => () => reply('text/csv', repeated(CSV_HEADER, CSV_BLOCK, bytes));
const document = (bytes) => () => json(repeated('{"data":[', `${JSON_ROWS.join(',')},`, bytes, `${JSON_ROWS[0]}]}`));
const nested = (depth) => () => json([`[{"a":${'['.repeat(depth - 2)}${']'.repeat(depth - 2)}}]`]);
const wide = (count) => () => json([JSON.stringify([Object.fromEntries(range(count).map((n) => [`c${n}`, n]))])]);
const pages = (count) => (number) =>
  reply('application/json', [`{"n":${number}}`], number < count && { link: `<?p=${number}>; rel=next` });
const busy = (seconds) => () => reply('text/plain', [''], { 'retry-after': seconds }, 429);
const bomb = () =>
  reply('text/csv', repeated(gzipSync('n\n'), gzipSync('1\n'.repeat(32 * MiB)), 32 * MiB), {
    'content-encoding': 'gzip',
  });
const counting = (steps) => ({ filter: `($f := function($n) { $n < ${steps} ? $f($n + 1) : $n }; $f(0))` });
const WHOLE = { rootPath: 'data', check: 'body.data[0].id = 0' };

/** What is tried, what the command must then say, and how it is set up. */
const TRIALS = [
  ['1 GB of CSV', /Run done/, { answer: csv(1e9) }],
  [
    '1 GB of JSON Lines',
    /Run done/,
    { answer: () => reply('application/jsonl', repeated('', `${JSON_ROWS.join('\n')}\n`, 1e9)) },
  ],
  ['1 GB of JSON under `rootPath`', /Run done/, { answer: document(1e9), settings: { rootPath: 'data' } }],
  ['A reply of 7.9 GiB', /Run done/, { answer: csv(7.9 * GiB) }],
  ['A gzipped reply that unpacks to 30 GiB', /maxResponseBytes/, { answer: bomb }],
  ['A `check` over 250 MiB of JSON', /Run done/, { answer: document(250 * MiB), settings: WHOLE }],
  ['A `check` over 1 GB of JSON', /256 MiB/, { answer: document(1e9), settings: WHOLE }],
  ['256 levels of nesting', /Run done/, { answer: nested(256) }],
  ['1,000,000 levels', /256 levels/, { answer: nested(1e6) }],
  ['10,000 columns', /Run done/, { answer: wide(10_000) }],
  ['1,000,000 columns', /10,000/, { answer: wide(1e6) }],
  ['100,000 pages', /Run done/, { answer: pages(100_000) }],
  ['Endless pages', /maxPages/, { answer: pages(Number.POSITIVE_INFINITY) }],
  ['Retry-After of 3,599 s, stopped after 2 s', /waiting 59 min/, { answer: busy(3599), stopAfter: 2000 }],
  ['Retry-After of a week', /Retry-After/, { answer: busy(604_800) }],
  ['An expression of several seconds', /Run done/, { answer: nested(3), settings: counting(1e6) }],
  ['An endless expression', /10 s/, { answer: nested(3), settings: counting(1e15) }],
  ['A model of 31 MiB', /Run done/, { tableBytes: 31 * MiB }],
  ['A model of 200 MiB', /32 MiB/, { tableBytes: 200 * MiB }],
];

/** The peak so far, from Linux. */
function peakOf(pid) {
  try {
    return (/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] * 1024) / 1e6;
  } catch {
    return 0;
  }
}

async function attempt(dir, { answer, settings, tableBytes, stopAfter }) {
  let number = 0;
  const server = http.createServer((_request, response) => {
    const { status, headers, body } = answer(++number);
    if (Array.isArray(body)) response.writeHead(status, headers).end(body[0]);
    else Readable.from(body).pipe(response.writeHead(status, headers));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const node = tableBytes
    ? {
        id: 'rows',
        type: 'table',
        rows: new Array(Math.floor(tableBytes / (JSON_ROWS[1].length + 1))).fill(jsonRow(1)),
      }
    : { id: 'get', type: 'http-collector', url: `http://127.0.0.1:${server.address().port}`, ...settings };
  writeFileSync(path.join(dir, 'model.json'), JSON.stringify({ penstock: 1, nodes: [node] }));

  const started = performance.now();
  const env = { ...process.env, PENSTOCK_WORKSPACE: path.join(dir, 'workspace'), PENSTOCK_KEY: 'benchmark' };
  const child = spawn(process.execPath, [COMMAND, 'run', 'model.json'], {
    cwd: dir,
    env,
    timeout: stopAfter ?? CAP_SECONDS * 1000,
  });
  let megabytes = 0;
  const watch = setInterval(() => {
    megabytes = Math.max(megabytes, peakOf(child.pid));
    if (megabytes > CAP_MB) child.kill('SIGKILL');
  }, 20);
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  clearInterval(watch);
  server.close().closeAllConnections();
  return { code, stderr, megabytes, seconds: (performance.now() - started) / 1000 };
}

export async function limits({ scratch }) {
  printTable(['Input', 'Outcome', 'Took']);
  for (const [title, expected, trial] of TRIALS.filter(([name]) => name.includes(process.env.ONLY ?? ''))) {
    const dir = mkdtempSync(path.join(scratch, 'limit-'));
    const result = await attempt(dir, trial).finally(() => rmSync(dir, { recursive: true, force: true }));
    const outcome = result.code === 0 ? 'read' : trial.stopAfter ? 'waited' : 'refused by name';
    printRow([
      title,
      expected.test(result.stderr) ? outcome : `UNEXPECTED (${result.code}): ${result.stderr.slice(-300)}`,
      shown(result),
    ]);
  }
}
