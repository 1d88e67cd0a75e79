import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

const TURNED_AWAY = ['429', '503', 'expire'];
const UNCLEAR = ['500', '500 after acting', 'drop', 'drop after acting', 'cut after acting'];
const STALLS = ['stall', 'stall after acting'];
const FAULT_RATE = 0.25;

/**
 * The source, the receivers and a gate, behind OAuth. While `dice` is set it fails one request in four.
 * `events` lists what the receivers were asked to do, and whether they did it.
 */
export class Api {
  events = [];
  /** The ids of rows that receivers answer with 422, as they do any row whose `qty` is negative. */
  refused = new Set();
  isGateOpen = true;
  faults = 0;
  dice;
  onRequest;
  #generation = 0;
  #records = new Map();
  #lastRecord = 100;
  #byKey = new Map();
  #server = http.createServer((request, response) => this.#serve(request, response));

  constructor(source, { stalls }) {
    this.source = source;
    this.kinds = [...TURNED_AWAY, ...UNCLEAR, ...(stalls ? STALLS : [])];
  }

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
  }

  /** Resolves once all that a dead process had sent is dealt with. */
  async quiet() {
    for (let turn = 0; turn < 3; turn++) await new Promise((resolve) => setTimeout(resolve, 1));
    this.#server.closeAllConnections();
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  async #serve(request, response) {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const answer = (status, value = {}, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
    const { pathname, searchParams } = new URL(request.url, this.url);
    if (pathname === '/token') return answer(200, { access_token: `token-${this.#generation}`, expires_in: 3600 });
    if (pathname === '/gate') return answer(this.isGateOpen ? 200 : 404, { open: this.isGateOpen });
    this.onRequest?.();
    const fault = this.dice?.chance(FAULT_RATE) ? this.dice.pick(this.kinds) : undefined;
    if (fault) this.faults++;
    if (fault === 'expire') this.#generation++;
    const isExpired = request.headers.authorization !== `Bearer token-${this.#generation}`;
    if (isExpired || TURNED_AWAY.includes(fault)) {
      if (pathname !== '/orders') this.#receive(request, pathname, body, 'turned away', false);
      return isExpired ? answer(401) : answer(Number(fault), {}, { 'retry-after': '0' });
    }

    const inaction = fault && !fault.endsWith('after acting') ? 'ignored' : undefined;
    const result =
      pathname === '/orders'
        ? this.source.answer(searchParams)
        : this.#receive(request, pathname, body, inaction, Boolean(fault));
    if (!fault) answer(...result);
    else if (fault.startsWith('500')) answer(500);
    else if (fault.startsWith('drop')) response.destroy();
    else if (fault.startsWith('cut'))
      response.writeHead(result[0], { 'content-length': 9999 }).write('{"orders":[', () => response.destroy());
  }

  /** Paths are /to/SITE/NAME, and then perhaps an id. A repeated idempotency key gets its first reply, as is usual. */
  #receive({ method, headers }, pathname, body, inaction, isUnclear) {
    const [, , site, name, last] = pathname.split('/');
    const held = method === 'PATCH' || method === 'DELETE' ? this.#records.get(Number(last)) : undefined;
    const rows = method === 'DELETE' ? [held ?? []].flat() : [JSON.parse(body)].flat();
    const note = (outcome, more = () => ({})) =>
      this.events.push(
        ...rows.map((row, place) => ({ target: `${site}/${name}`, method, row, outcome, isUnclear, ...more(place) })),
      );
    // A row that goes again in a list of one is the same request.
    const asked = method + pathname + JSON.stringify(method === 'DELETE' ? [] : rows);
    const key = headers['idempotency-key'];
    const earlier = key && this.#byKey.get(`${site}/${name} ${key}`);
    if (inaction) return note(inaction);
    if (earlier) {
      note(earlier.request === asked ? 'repeated' : 'key reused');
      return earlier.result;
    }
    if (rows.some(({ id, qty }) => this.refused.has(id) || (qty < 0 && method !== 'DELETE'))) {
      note('refused');
      return [422, { message: 'Not acceptable.' }];
    }
    if (!held && (method === 'PATCH' || method === 'DELETE')) return [404];
    const records = rows.map(() => (method === 'POST' ? ++this.#lastRecord : Number(last)));
    if (method === 'DELETE') this.#records.delete(records[0]);
    else if (method !== 'PUT') for (const [place, record] of records.entries()) this.#records.set(record, rows[place]);
    note('taken', (place) => ({ record: records[place], over: held }));
    const replies = records.map((id) => ({ id }));
    const result = [200, body.startsWith('[') ? replies : replies[0]];
    if (key) this.#byKey.set(`${site}/${name} ${key}`, { request: asked, result });
    return result;
  }
}
