const START = Date.UTC(2024, 0, 1);

/** Orders that change. Each change makes a version `v` of its row, and moves the row's `t` on. */
export class Source {
  rows = [];
  #lastId = 0;
  #clock = 100;
  /** A cursor reads the rows as they were at its first page, until it expires. */
  #snapshots = [];

  constructor({ rows, incremental, paging }) {
    Object.assign(this, { incremental, paging });
    while (this.rows.length < rows) this.add();
  }

  add({ qty = 1, lateBy } = {}) {
    const id = ++this.#lastId;
    const t = lateBy === undefined ? this.#tick() : this.#clock - lateBy;
    this.rows = [...this.rows, { id, v: 1, t, qty, archived: id % 4 === 0 }];
    return id;
  }

  change(id, qty) {
    const changed = (row) => ({ ...row, v: row.v + 1, t: this.#tick(), qty: qty ?? row.qty });
    this.rows = this.rows.map((row) => (row.id === id ? changed(row) : row));
  }

  delete(id) {
    this.rows = this.rows.filter((row) => row.id !== id);
  }

  expireCursors() {
    this.#snapshots.fill(undefined);
  }

  visible(isWide) {
    return this.rows.filter(({ archived }) => isWide || !archived);
  }

  /** The status and body of a page. */
  answer(query) {
    const since = query.get('since') ?? undefined;
    const least = since && this.incremental === 'time' ? (Date.parse(since) - START) / 1000 : Number(since ?? 0);
    const current = this.visible(query.get('state') === 'all').filter(({ t }) => t >= least);
    const size = Number(query.get('per_page'));
    const page = (rows) => rows.map((row) => this.#spelled(row));
    if (this.paging === 'none') return [200, { orders: page(current) }];
    if (this.paging !== 'cursor') {
      const from = this.paging === 'page' ? Number(query.get('page')) * size : Number(query.get('offset'));
      return [200, { orders: page(current.slice(from, from + size)), total: current.length }];
    }
    const [number, from] = query.get('cursor')?.split('-').map(Number) ?? [this.#snapshots.push(current) - 1, 0];
    const rows = this.#snapshots[number];
    if (!rows) return [410, { message: 'This cursor has expired.' }];
    const next = from + size < rows.length ? `${number}-${from + size}` : null;
    return [200, { orders: page(rows.slice(from, from + size)), next }];
  }

  #tick() {
    this.#clock += 10;
    return this.#clock;
  }

  #spelled({ id, v, t, qty }) {
    return {
      id,
      v,
      t: this.incremental === 'time' ? new Date(START + t * 1000).toISOString() : t,
      qty,
      code: codeOf({ id, v }),
    };
  }
}

/** Text that a careless reader would take for a number. */
export const codeOf = ({ id, v }) => `00${id}.${v}0`;
