import { formatCount, PenstockError } from '@penstock/model';
import { identifier } from '@penstock/tables';
import type { Target, TargetColumn } from '../database/driver.ts';
import { spellings } from './spellings.ts';
import { indexParts, type MysqlColumn, markedDefinition, type Server } from './tables.ts';

const KEY_INDEX = 'penstock_key';
/** The errors for too many columns, too long a row and too large a definition. */
const TOO_WIDE = [1117, 1118];

/** MySQL commits each change of a table at once, so each is noted with the statements that take it back. */
export class Changes {
  private readonly undoing: (() => Promise<unknown>)[] = [];

  constructor(private readonly server: Server) {}

  async create(target: Target, columns: TargetColumn[], key: TargetColumn[]): Promise<void> {
    const { client, dialect } = this.server;
    const schemas = `SELECT 1 FROM information_schema.schemata WHERE schema_name = ${dialect.literal(target.schema)}`;
    if (!(await client.value(schemas))) await client.run(`CREATE DATABASE IF NOT EXISTS ${identifier(target.schema)}`);
    const parts = columns.map((column) => markedDefinition(this.server, column));
    if (key.length > 0) parts.push(`INDEX ${KEY_INDEX} ${indexParts(key)}`);
    await client
      .run(`CREATE TABLE ${target.sql} (${parts.join(', ')}) ENGINE = InnoDB CHARACTER SET utf8mb4`)
      .catch((error) => {
        if (!TOO_WIDE.includes(error.errno)) throw error;
        throw new PenstockError(
          `MySQL cannot make a table of ${formatCount(columns.length)} such columns: ${dialect.wordsOf(error)} Nothing was loaded. Leave some out, or gather them as JSON, in a sql node.`,
        );
      });
    // Other loads may already count on a table of Penstock's own.
    if (!target.name.startsWith(dialect.ownTable(''))) this.undoing.push(() => client.run(`DROP TABLE ${target.sql}`));
  }

  async add(target: Target, columns: TargetColumn[]): Promise<void> {
    const alter = (clause: (column: TargetColumn) => string) =>
      this.server.client.run(`ALTER TABLE ${target.sql} ${columns.map(clause).join(', ')}`);
    await alter((column) => `ADD ${markedDefinition(this.server, column)}`);
    this.undoing.push(() => alter(({ name }) => `DROP ${identifier(name)}`));
  }

  async retype(target: Target, from: TargetColumn, to: TargetColumn): Promise<void> {
    const becomesText = to.inferred === 'text' || to.inferred === 'json';
    const both = becomesText && from.inferred ? spellings(identifier(to.name), from.inferred, to.inferred) : undefined;
    const changed = { ...to, unfinishedFrom: both && from.inferred };
    await this.modify(target, changed);
    this.undoing.push(async () => {
      if (both) await this.modify(target, changed);
      if (both) await this.respell(target, to, both[1]);
      await this.modify(target, from);
    });
    await this.finish(target, changed);
  }

  /** Spells the values of a widened column as Penstock would. */
  async finish(target: Target, { unfinishedFrom, ...column }: MysqlColumn): Promise<void> {
    const [spelled] = (unfinishedFrom && spellings(identifier(column.name), unfinishedFrom, column.inferred)) ?? [];
    if (!spelled) return;
    await this.respell(target, column, spelled);
    await this.modify(target, column);
  }

  async undo(): Promise<void> {
    for (const step of this.undoing.splice(0).reverse()) await step();
  }

  keep(): void {
    this.undoing.length = 0;
  }

  private async respell(target: Target, { name }: TargetColumn, value: string): Promise<void> {
    await this.server.client.run(
      `UPDATE ${target.sql} SET ${identifier(name)} = ${value} WHERE ${identifier(name)} IS NOT NULL`,
    );
  }

  /** The index on the key is made anew, since one on a text needs a length, and one on a number must have none. */
  private async modify(target: Target, column: MysqlColumn): Promise<void> {
    const { client, dialect } = this.server;
    const here = `WHERE table_schema = ${dialect.literal(target.schema)} AND table_name = ${dialect.literal(target.name)}`;
    const names = await client.rows(
      `SELECT column_name FROM information_schema.statistics ${here} AND index_name = '${KEY_INDEX}' ORDER BY seq_in_index`,
    );
    const clauses = [`MODIFY ${markedDefinition(this.server, column)}`];
    if (names.flat().includes(column.name)) {
      const types = await client.rows(`SELECT column_name, column_type FROM information_schema.columns ${here}`);
      const declared = new Map([...(types as [string, string][]), [column.name, column.declared]]);
      const key = names
        .flat()
        .map((name) => ({ ...column, name: String(name), declared: declared.get(String(name)) ?? '' }));
      clauses.push(`DROP INDEX ${KEY_INDEX}`, `ADD INDEX ${KEY_INDEX} ${indexParts(key)}`);
    }
    await client.run(`ALTER TABLE ${target.sql} ${clauses.join(', ')}`);
  }
}
