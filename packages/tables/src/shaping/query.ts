import { type DuckDBConnection, type DuckDBResult, VARCHAR } from '@duckdb/node-api';
import { literal } from '../database/sql-text.ts';

/** A place in the SQL that reads one way when it runs, and another when it is shown. */
type Slot = { shown: string } & ({ run: string } | { bound: string });

/** No SQL of ours holds a NUL. */
const SLOT = /\0(\d+)\0/g;

/**
 * Runs the SQL of steps, with their values bound. The same SQL can be shown as a query for an `sql` node: values are
 * then spelled out, and what Penstock has proved of these rows is tested by the query itself.
 */
export class Query {
  private readonly slots: Slot[] = [];
  private readonly names: Set<string>;

  constructor(
    readonly connection: DuckDBConnection,
    takenNames: string[],
  ) {
    this.names = new Set(takenNames.map((name) => name.toLowerCase()));
  }

  /** A name for a stage or a column of our own. */
  freshName(wanted: string): string {
    let name = `(${wanted})`;
    for (let count = 2; this.names.has(name.toLowerCase()); count++) name = `(${wanted} ${count})`;
    this.names.add(name.toLowerCase());
    return name;
  }

  either(run: string, shown: string): string {
    return `\0${this.slots.push({ run, shown }) - 1}\0`;
  }

  /** A value is bound as text and then cast, which no number loses a digit by. */
  bind(text: string, type = 'VARCHAR', shown = literal(text) + (type === 'VARCHAR' ? '' : `::${type}`)): string {
    const parameter = `\0${this.slots.push({ bound: text, shown: '' }) - 1}\0`;
    return this.either(`${parameter}::${type}`, shown);
  }

  show(sql: string): string {
    return sql.replace(SLOT, (_, place) => this.show(this.slots[place]?.shown ?? ''));
  }

  run(sql: string): Promise<DuckDBResult> {
    const values: string[] = [];
    const numbers = new Map<Slot, number>();
    const fill = (text: string): string =>
      text.replace(SLOT, (_, place) => {
        const slot = this.slots[place];
        if (!slot || 'run' in slot) return fill(slot?.run ?? '');
        if (!numbers.has(slot)) numbers.set(slot, values.push(slot.bound));
        return `$${numbers.get(slot)}`;
      });
    const statement = fill(sql);
    const types = values.map(() => VARCHAR);
    return values.length > 0 ? this.connection.run(statement, values, types) : this.connection.run(statement);
  }

  /** Each value as text. */
  async rows(sql: string): Promise<(string | undefined)[][]> {
    const rows = await (await this.run(sql)).getRows();
    return rows.map((row) => row.map((value) => (value === null ? undefined : String(value))));
  }
}
