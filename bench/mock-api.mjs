// The API that the benchmark reads and writes, in a process of its own: node mock-api.mjs FOLDER. It prints its URL.
import { closeSync, createReadStream, existsSync, openSync, statSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CSV_HEADER, csvLine, jsonRow, order } from './rows.mjs';

const folder = process.argv[2];
const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);
const bodies = new Map();
let posted = 0;
const ROW_START = Buffer.from('{"id":');

/** Bodies are made once, in the run that is not timed, so that the API takes little of the machine. */
function cached(key, make) {
  if (!bodies.has(key)) bodies.set(key, Buffer.from(JSON.stringify(make())));
  return bodies.get(key);
}

const FILES = {
  '/rows.csv': { type: 'text/csv', head: CSV_HEADER, line: csvLine },
  '/grouped.csv': { type: 'text/csv', head: `g,${CSV_HEADER}`, line: (id) => `${id % 500},${csvLine(id)}` },
  '/orders.jsonl': { type: 'application/x-ndjson', head: '', line: (id) => `${JSON.stringify(order(id))}\n` },
};

function fileOf(name, rows) {
  const { head, line } = FILES[name];
  const file = path.join(folder, `${rows}-${name.slice(1)}`);
  if (existsSync(file)) return file;
  const descriptor = openSync(file, 'w');
  writeFileSync(descriptor, head);
  for (let from = 0; from < rows; from += 10_000) {
    const ids = range(from, Math.min(10_000, rows - from));
    writeFileSync(descriptor, ids.map(line).join(''));
  }
  closeSync(descriptor);
  return file;
}

const ROUTES = {
  '/cursor': ({ pages, size, cursor = 0 }, url) =>
    cached(url, () => ({
      data: range(cursor * size, size).map(jsonRow),
      next: cursor + 1 < pages ? cursor + 1 : null,
    })),
  '/pages': ({ pages, size, page }, url) =>
    cached(url, () => ({ data: page < pages ? range(page * size, size).map(jsonRow) : [] })),
  '/ids': ({ count }, url) => cached(url, () => range(0, count).map((id) => ({ id }))),
  '/item': ({ id }, url) => cached(url, () => jsonRow(id)),
  '/posted': () => {
    const count = posted;
    posted = 0;
    return String(count);
  },
};

const server = http.createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  const query = Object.fromEntries([...searchParams].map(([name, value]) => [name, Number(value)]));
  if (pathname in FILES) {
    const file = fileOf(pathname, query.rows);
    response.writeHead(200, { 'content-type': FILES[pathname].type, 'content-length': statSync(file).size });
    if (request.method === 'HEAD') return response.end();
    return createReadStream(file, { highWaterMark: 1 << 20 }).pipe(response);
  }
  const sent = request.method !== 'GET' ? Buffer.concat(await request.toArray()) : undefined;
  if (query.delay) await sleep(query.delay);
  const body = sent ? '{"ok":true}' : ROUTES[pathname](query, request.url);
  response.writeHead(200, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) }).end(body);
  for (let at = sent?.indexOf(ROW_START) ?? -1; at >= 0; at = sent.indexOf(ROW_START, at + 1)) posted++;
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
