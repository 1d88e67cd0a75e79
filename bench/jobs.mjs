// Jobs that are measured beside another way to do them, and at ten times their size.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { kit } from './kit.mjs';
import {
  atMost,
  compare,
  inFreshFolder,
  printRow,
  printTable,
  shown,
  timePenstock,
  timeProcess,
  under,
} from './measure.mjs';
import { rowsDelivered } from './outputs.mjs';
import { chain, collector, sourceFile, toParquet } from './workloads.mjs';

const PEAK_MB = 450;
const ROWS = 1_000_000;
const ORDERS = 100_000;
const LINES_AN_ORDER = 5;

const STEPS = [
  { step: 'filter', where: [{ column: 'state', is: '!=', value: 'refunded' }] },
  { step: 'rename', columns: { customer: 'buyer' } },
  { step: 'compute', column: 'due', expression: 'amount * quantity' },
];
const SAME_IN_SQL = `SELECT * RENAME (customer AS buyer), amount * quantity AS due FROM get WHERE state <> 'refunded'`;

async function shape(bench, scale) {
  const { url } = await sourceFile(bench, 'rows.csv', ROWS * scale);
  let expected;
  const through = (node) => async (dir) => {
    const sample = await timePenstock(dir, chain(collector('get', url), { id: 'work', ...node }, toParquet));
    const rows = await rowsDelivered(bench.api, dir);
    expected ??= rows;
    assert.ok(rows === expected && Math.abs(rows / (ROWS * scale) - 0.75) < 0.01);
    return sample;
  };
  return [through({ type: 'shape', steps: STEPS }), through({ type: 'sql', query: SAME_IN_SQL })];
}

async function sync(bench, scale) {
  const { api, scratch } = bench;
  const { url } = await sourceFile(bench, 'rows.csv', ROWS * scale);
  const model = chain(collector('get', url), {
    ...{ id: 'send', type: 'http-exporter', url: `${api}/inbox`, maxLength: 5000, key: ['id'] },
    sync: { update: { method: 'PUT', url: `${api}/inbox?id=$in.id` } },
  });
  // One folder for all rounds, since each run goes on from the record of the one before.
  const home = path.join(scratch, `synced-${scale}`);
  const send = async (rows) => {
    const sample = await timePenstock(home, model);
    assert.equal(await rowsDelivered(api, home), rows);
    return sample;
  };
  await send(ROWS * scale);
  return [() => send(0), (dir) => timePenstock(dir, chain(collector('get', url), toParquet))];
}

async function childTables(bench, scale, database) {
  const { url } = await sourceFile(bench, 'orders.jsonl', ORDERS * scale);
  const merge = (nested, table, rows) => async (dir) => {
    database.query('DROP SCHEMA IF EXISTS public, penstock CASCADE; CREATE SCHEMA public; CHECKPOINT');
    const load = { type: 'postgres-exporter', connection: 'db', table: 'orders', mode: 'merge', key: ['id'], nested };
    const model = chain(collector('get', url), { id: 'load', ...load });
    const sample = await timePenstock(dir, model, { env: { PENSTOCK_CONN_DB: database.url } });
    assert.equal(Number(database.query(`SELECT count(*) FROM ${table}`)), rows * scale);
    return sample;
  };
  return [merge('tables', 'orders__lines', ORDERS * LINES_AN_ORDER), merge('json', 'orders', ORDERS)];
}

/** Penstock goes first and makes the table, so both load the same column types. */
async function appending(bench, scale, { exporter, url: connection, query, empty, ownLoad }) {
  const { url, file } = await sourceFile(bench, 'rows.csv', ROWS * scale);
  const model = chain(collector('get', url), { id: 'load', table: 'loaded', mode: 'append', ...exporter });
  const loading = (load) => async (dir) => {
    empty();
    const sample = await load(dir);
    assert.equal(Number(query('SELECT count(*) FROM loaded')), ROWS * scale);
    return sample;
  };
  const options = { args: ['--files', bench.scratch], env: { PENSTOCK_CONN_DB: connection } };
  return [loading((dir) => timePenstock(dir, model, options)), loading(() => timeProcess(...ownLoad(file)))];
}

const postgres = (bench, scale, { url, query }) =>
  appending(bench, scale, {
    ...{ url, query, exporter: { type: 'postgres-exporter', connection: 'db' } },
    empty: () => query('DO $$ BEGIN TRUNCATE loaded; EXCEPTION WHEN undefined_table THEN END $$; CHECKPOINT'),
    ownLoad: (file) => ['psql', ['-Xq', url, '-c', `\\copy loaded FROM '${file}' CSV HEADER`]],
  });

const loadData = (file) => `LOAD DATA LOCAL INFILE '${file}' INTO TABLE loaded CHARACTER SET utf8mb4
  FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' IGNORE 1 LINES
  (id, customer, email, city, state, quantity, amount, @express, placed, note) SET express = @express = 'true'`;

const mariadb = (bench, scale, { url, port, query }) =>
  appending(bench, scale, {
    ...{ url, query, exporter: { type: 'mysql-exporter', connection: 'db' } },
    empty: () => query(`SHOW TABLES LIKE 'loaded'`) && query('TRUNCATE loaded'),
    ownLoad: (file) => [
      'mariadb',
      ['--no-defaults', '--host=127.0.0.1', `--port=${port}`, '--user=root', 'test', '-e', loadData(file)],
    ],
  });

function sqlite(bench, scale) {
  const name = `loaded-${scale}.sqlite`;
  const database = path.join(bench.scratch, name);
  const query = (sql) => execFileSync('sqlite3', [database, sql], { encoding: 'utf8' });
  return appending(bench, scale, {
    ...{ query, exporter: { type: 'sqlite-exporter', path: name } },
    empty: () => existsSync(database) && query('DELETE FROM loaded; VACUUM'),
    ownLoad: (file) => ['sqlite3', [database, `.import --csv --skip 1 '${file}' loaded`]],
  });
}

const POSTGRES = { find: kit.findPostgres, start: kit.startPostgres };
// The tests' small redo log would slow both sides, and so flatter the ratio.
const MARIADB = { find: kit.findMariadb, start: () => kit.startMariadb(['--innodb-log-file-size=96M']) };
const SQLITE = { find: () => kit.findProgram(['sqlite3'], 'It needs the sqlite3 command.') };

export const JOBS = {
  shape: { title: 'Filter, rename and compute in `shape`, on 1,000,000 rows', beside: '`sql`', most: 1.3, make: shape },
  sync: { title: 'A `sync` of 1,000,000 unchanged rows', beside: 'To Parquet', most: 2.5, make: sync },
  'child-tables': {
    title: '100,000 orders of five lines, merged into PostgreSQL as child tables',
    ...{ beside: 'As JSON', most: 3, make: childTables, needs: POSTGRES },
  },
  postgres: { title: '1,000,000 rows into PostgreSQL', beside: '`\\copy`', most: 2, make: postgres, needs: POSTGRES },
  mariadb: { title: '1,000,000 rows into MariaDB', beside: '`LOAD DATA`', most: 2.5, make: mariadb, needs: MARIADB },
  sqlite: { title: '1,000,000 rows into SQLite', beside: '`.import`', most: 2.5, make: sqlite, needs: SQLITE },
};

async function measure(bench, { title, beside, most, make, needs }) {
  if (needs && !needs.find().path) return [title, 'not measured', needs.find().howToGet, '', '', ''];
  const database = await needs?.start?.();
  try {
    const [ours, other] = await compare(bench.scratch, await make(bench, 1, database));
    const tenfold = bench.picks('scale') && (await inFreshFolder(bench.scratch, (await make(bench, 10, database))[0]));
    return [
      title,
      shown({ seconds: ours.seconds }),
      `${beside}: ${shown({ seconds: other.seconds })}`,
      atMost(ours.seconds / other.seconds, most),
      under(ours.megabytes, PEAK_MB, 'MB'),
      tenfold ? `${atMost(tenfold.seconds / ours.seconds, 10)}, ${Math.round(tenfold.megabytes)} MB` : '',
    ];
  } finally {
    await database?.stop();
  }
}

export async function jobs(bench) {
  const chosen = Object.keys(JOBS).filter(bench.picks);
  if (chosen.length > 0) printTable(['Job', 'Penstock', 'Beside', 'Ratio', 'Peak', 'Ten times the job']);
  for (const name of chosen) printRow(await measure(bench, JOBS[name]));
}
