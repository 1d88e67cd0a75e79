import { isHttp } from './history.mjs';

const PAGING = {
  none: { type: 'none' },
  cursor: { type: 'cursor', param: 'cursor', path: 'next' },
  offset: { type: 'offset', param: 'offset' },
  page: { type: 'page', param: 'page', start: 0 },
};
const QUERIES = {
  'row by row': (from) => `SELECT *, id * 7 + v AS total FROM ${from}`,
  sorted: (from) => `SELECT id, v, t, qty, code, id * 7 + v AS total FROM ${from} WHERE id > 0 ORDER BY id DESC`,
};

const pairs = (object) => Object.entries(object).map(([name, value]) => ({ name, value: String(value) }));

/** What the modeller has set, which edits change. */
export class Design {
  pageSize = 3;
  token = 1;
  suffix = '';
  lookback = 0;
  isWide = false;
  site = 'north';
  isGateOpen = true;

  constructor(setup, schema) {
    this.setup = setup;
    this.schema = schema;
    this.inUse = setup.inUse;
    this.all = setup.exporters.map((exporter, place) => ({ ...exporter, letter: 'ab'[place], moved: 0 }));
  }

  /** Each with its node's id, and with where its rows go under this value of the parameter. */
  exporters(site = this.site) {
    return this.all.slice(0, this.inUse).map((exporter) => {
      const name = exporter.letter + exporter.moved;
      const stored = exporter.format ? `${name}.${exporter.format}` : `${this.schema}.${name}`;
      const target = isHttp(exporter) ? `${site}/${name}` : stored;
      return { ...exporter, id: `to_${exporter.letter}${this.suffix}`, name, target };
    });
  }

  get document() {
    const { incremental, paging, sql, retries, stalls } = this.setup;
    const wire = { connection: 'api', retries, timeoutSeconds: stalls ? 0.5 : 60 };
    const source = {
      id: `orders${this.suffix}`,
      type: 'http-collector',
      url: '/orders',
      query: pairs({ per_page: this.pageSize, state: this.isWide ? 'all' : 'open' }),
      headers: pairs({ 'X-Api-Key': '$params.token' }),
      rootPath: 'orders',
      paging: PAGING[paging],
      ...(incremental && { incremental: { field: 't', param: 'since', lookback: this.lookback } }),
      ...wire,
    };
    const feeding = sql
      ? [source, { id: `priced${this.suffix}`, type: 'sql', query: QUERIES[sql](source.id) }]
      : [source];
    const exporters = this.exporters().map((exporter) => nodeOf(exporter, wire));
    const gate = { id: 'gate', type: 'http-sensor', connection: 'api', url: '/gate', softFail: true };
    // The gate stays as it is for a whole run, so only a slow machine is worth waiting for.
    const gates = exporters.slice(1).map(() => ({ ...gate, waitSeconds: this.isGateOpen ? 60 : 0.01 }));
    return {
      penstock: 1,
      params: { site: this.site, token: `f3Zq81LmA0x7Tn2V-${this.token}` },
      onNodeError: this.setup.onNodeError,
      schedule: { cron: '* * * * *' },
      nodes: [...feeding, ...gates, ...exporters],
      pipes: [
        ...feeding.slice(1).map(({ id }) => ({ from: source.id, to: id })),
        ...exporters.map(({ id }) => ({ from: feeding.at(-1).id, to: id })),
        ...gates.map(({ id }) => ({ from: id, to: exporters[1].id, kind: 'after' })),
      ],
    };
  }
}

function nodeOf({ id, kind, name, target, keyed, batch, concurrency, onError }, wire) {
  const [store, mode] = kind.split('-');
  const loading = { mode, ...(mode === 'merge' && { key: ['id'] }) };
  if (store === 'file') return { id, type: 'file-exporter', path: target, ...loading };
  if (store === 'table') return { id, type: 'postgres-exporter', connection: 'db', table: target, ...loading };
  const url = `/to/$params.site/${name}`;
  const node = { id, type: 'http-exporter', url, maxLength: batch, concurrency, onError, ...wire };
  if (keyed) node.idempotencyKey = 'Idempotency-Key';
  if (kind === 'post') return node;
  if (kind === 'put') return { ...node, method: 'PUT', url: `${url}/$in.id` };
  const [update, remove] = ['PATCH', 'DELETE'].map((method) => ({ method, url: `${url}/$remote.id` }));
  return { ...node, key: ['id'], sync: { update, remove, maxRemoved: 1 }, ...(batch > 1 && { replyPath: '*' }) };
}
