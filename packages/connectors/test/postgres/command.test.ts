import { eventually, findPostgres, Sandbox, startPostgres, startServer, type TestPostgres } from '@penstock/testkit';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';

describe.skipIf(!findPostgres().path)('penstock run with PostgreSQL', () => {
  let db: TestPostgres;
  beforeAll(async () => {
    db = await startPostgres();
  });
  afterAll(() => db?.stop());

  function sandbox() {
    const box = new Sandbox();
    onTestFinished(() => box.close());
    return box;
  }

  test('runs a Bruin asset that merges a headless file from a signed URL', async () => {
    const files = await startServer(() => ({ body: '1,2021-01-03,007\n2,2021-01-01,8\n1,2021-01-02,9\n' }));
    onTestFinished(files.close);
    const box = sandbox();
    const target = "/get?$top=5&sig=a%2Fb'$x.y";
    const http = [{ name: 'files', url: `${files.url}${target}#ingestr:bearer_token=\${TOKEN}&header.X-Price=$a.b` }];
    const postgres = [{ name: 'mart', username: 'test', host: '127.0.0.1', port: db.port, database: 'postgres' }];
    box.write('.bruin.yml', { environments: { default: { connections: { http, postgres } } } });
    const asset = box.write('daily/assets/codes.asset.yml', {
      name: 'raw.codes',
      type: 'ingestr',
      connection: 'mart',
      materialization: { type: 'table', strategy: 'merge', incremental_key: 'day' },
      columns: [{ name: 'id', primary_key: true }, { name: 'day', type: 'date' }, { name: '$in.code' }],
      parameters: { source_connection: 'files', source_table: 'codes#csv_headless' },
    });
    for (const _ of [1, 2])
      expect(await box.run(['run', asset], { env: { TOKEN: 'open' } })).toMatchObject({ code: 0 });
    expect(files.requests[0]).toMatchObject({ target, headers: { authorization: 'Bearer open', 'x-price': '$a.b' } });
    expect(db.query('SELECT id, day + 1, "$in.code" FROM raw.codes ORDER BY id')).toBe(
      '1|2021-01-04|007\n2|2021-01-02|8',
    );
  });

  test.each(['test', 'writer'])('appends once for user %s when it is killed in the middle of a load', async (user) => {
    const table = `killed_${user}`;
    db.query(`CREATE TABLE ${table} (n bigint);
      CREATE TABLE ${table}_gate AS SELECT true AS closed;
      CREATE FUNCTION ${table}_wait() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
        AS 'BEGIN IF (TABLE ${table}_gate) THEN PERFORM pg_sleep(600); END IF; RETURN NEW; END';
      CREATE TRIGGER wait BEFORE INSERT ON ${table} FOR EACH ROW EXECUTE FUNCTION ${table}_wait()`);
    if (user !== 'test') db.query(`CREATE ROLE ${user} LOGIN; GRANT INSERT ON ${table} TO ${user}`);
    const box = sandbox();
    box.env.PENSTOCK_CONN_DB = db.url.replace('test@', `${user}@`);
    const model = box.write('model.json', {
      penstock: 1,
      nodes: [
        { id: 'rows', type: 'table', rows: [{ n: 1 }, { n: 2 }] },
        { id: 'load', type: 'postgres-exporter', connection: 'db', table, mode: 'append' },
      ],
      pipes: [{ from: 'rows', to: 'load' }],
    });
    const first = box.start(['run', model]);
    await eventually(() =>
      db.query(`SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND usename = '${user}'`),
    );
    await first.stop('SIGKILL');
    db.query(`UPDATE ${table}_gate SET closed = false`);
    expect(await box.run(['run', model, '--resume'])).toMatchObject({ code: 0 });
    expect(db.query(`TABLE ${table}`)).toBe('1\n2');
  });
});
