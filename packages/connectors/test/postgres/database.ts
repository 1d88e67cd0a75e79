import { type PostgresOptions, startPostgres } from '@penstock/testkit';
import { postgresConnection } from '../../src/postgres/connection.ts';
import { driver } from '../../src/postgres/driver.ts';
import { kitOf } from '../database/kit.ts';

/** A cluster, with the shortest ways to load and read it. */
export async function startDatabase(options?: PostgresOptions) {
  const server = await startPostgres(options);
  const connectionOf = (user = 'test') =>
    postgresConnection.schema.parse({ url: server.url.replace('test@', `${user}@`) });
  const where = { connection: 'db' };
  const kit = kitOf('postgres', (user) => driver.connect(connectionOf(user)), where);

  const typesOf = (table) =>
    server.query(
      `SELECT string_agg(format_type(atttypid, atttypmod), ', ' ORDER BY attnum) FROM pg_attribute WHERE attrelid = '${table}'::regclass AND attnum > 0`,
    );

  function stop() {
    server.stop();
    kit.remove();
  }
  return { ...server, ...kit, where, typesOf, stop };
}

/** Settings under which careless code shifts dates and rounds floats. */
export const ODD_SETTINGS = {
  timezone: 'Asia/Kolkata',
  datestyle: 'German, DMY',
  extra_float_digits: '-5',
  bytea_output: 'escape',
  default_transaction_isolation: 'repeatable read',
};
