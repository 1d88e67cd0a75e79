import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const pg = createRequire(new URL('../../../../packages/connectors/', import.meta.url))('pg');
const UNDEFINED_TABLE = '42P01';

export const connectTo = (url) => new pg.Pool({ connectionString: url, max: 2 });

const linesOf = (text) => text.split('\n').filter(Boolean);

const PARSERS = {
  json: JSON.parse,
  jsonl: (text) => linesOf(text).map((line) => JSON.parse(line)),
  csv(text) {
    const [names, ...rows] = linesOf(text).map((line) => line.split(','));
    const value = (cell) => (/^-?[1-9]\d*$/.test(cell) ? Number(cell) : cell);
    return rows.map((cells) => Object.fromEntries(names.map((name, place) => [name, value(cells[place])])));
  },
};

/** The files and tables of one history, read without Penstock. It has a schema and a role of its own. */
export class Stores {
  constructor(filesDir, database, name) {
    Object.assign(this, { filesDir, database, name });
  }

  async create() {
    await this.database.query(`CREATE ROLE ${this.name} LOGIN SUPERUSER; CREATE SCHEMA ${this.name}`);
  }

  /** A commit that a dead process had sent may still be under way. */
  async quiet() {
    const sessions = () => this.database.query('SELECT FROM pg_stat_activity WHERE usename = $1', [this.name]);
    while ((await sessions()).rowCount > 0) await sleep(5);
  }

  async rowsOf({ target, format }) {
    if (format) {
      const file = path.join(this.filesDir, target);
      return existsSync(file) ? PARSERS[format](readFileSync(file, 'utf8')) : [];
    }
    try {
      return (await this.database.query(`SELECT to_json(t.*) AS row FROM ${target} AS t`)).rows.map(({ row }) => row);
    } catch (error) {
      if (error.code === UNDEFINED_TABLE) return [];
      throw error;
    }
  }

  async drop({ target, format }) {
    if (format) rmSync(path.join(this.filesDir, target), { force: true });
    else await this.database.query(`DROP TABLE IF EXISTS ${target}`);
  }
}
