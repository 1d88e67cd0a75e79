import { PenstockError, type TableLoad } from '@penstock/model';
import { identifier } from '@penstock/tables';
import type { Session, Target, TargetColumn } from './driver.ts';
import { namesOf, typeName } from './names.ts';
import { anyRow, countOf, type Values } from './statements.ts';

export interface WriteRules {
  /** Nothing is changed. Each statement counts the rows that it would change, so none may depend on an earlier one. */
  isDryRun: boolean;
  evolve: boolean;
}

/** Changes one table, and keeps the account of it. A method that changes rows gives their count. */
export class Writer {
  readonly account: TableLoad;
  /** The columns that are new or wider, by name. */
  private readonly changed = new Map<string, TargetColumn>();

  constructor(
    readonly session: Session,
    readonly target: Target,
    /** As the model would write it. */
    table: string,
    readonly rules: WriteRules,
  ) {
    this.account = { table, isNew: false, columns: [], added: 0, changed: 0, deleted: 0, unchanged: 0 };
  }

  /** The target, to read from. In a dry run it is shown with the columns that it would have. */
  get kept(): string {
    const { session, target, changed } = this;
    if (!this.rules.isDryRun || changed.size === 0) return `${target.sql} AS kept`;
    const before = new Map(target.columns.map((column) => [column.name, column]));
    const values = [...new Map([...before, ...changed])].map(([name, column]) =>
      changed.has(name)
        ? `${session.dialect.converted(before.get(name), column)} AS ${identifier(name)}`
        : identifier(name),
    );
    return `(SELECT ${values.join(', ')} FROM ${target.sql}) AS kept`;
  }

  private note(column: TargetColumn, was?: TargetColumn): void {
    this.changed.set(column.name, column);
    this.account.columns.push({ name: column.name, type: typeName(column), was: was && typeName(was) });
  }

  /** Gives a refusal of the database's the words around it. */
  private async alter(change: () => Promise<void>, explain: (words: string) => string): Promise<void> {
    if (this.rules.isDryRun) return;
    await change().catch((error) => {
      const words = this.session.dialect.wordsOf(error);
      throw words === undefined ? error : new PenstockError(explain(words));
    });
  }

  private refuseUnlessEvolving(problem: string): void {
    if (this.rules.evolve) return;
    throw new PenstockError(
      `${problem} Nothing was loaded, since evolve is false. Change the table yourself, or set evolve.`,
      {
        field: 'evolve',
      },
    );
  }

  /** Makes the table with an index on `key`, or adds the columns to it. */
  async addColumns(columns: TargetColumn[], key: TargetColumn[]): Promise<void> {
    const { session, target } = this;
    for (const column of columns) this.note(column);
    if (target.isMissing) {
      this.account.isNew = true;
      if (!this.rules.isDryRun) await session.create(target, columns, key);
    } else if (columns.length > 0) {
      const problem = `${target.sql} lacks ${namesOf(columns)}`;
      this.refuseUnlessEvolving(`${problem}.`);
      await this.alter(
        () => session.add(target, columns),
        (words) =>
          `${problem}, and the load cannot add to its columns: ${words} Add them yourself, or leave them out with a sql node.`,
      );
    }
  }

  /** `problem` says why the column must be wider. */
  async widen(from: TargetColumn, to: TargetColumn, problem: string): Promise<void> {
    this.refuseUnlessEvolving(problem);
    await this.alter(
      () => this.session.retype(this.target, from, to),
      (words) => `${problem} Widening it failed: ${words} Nothing was loaded. Change its type yourself.`,
    );
    this.note(to, from);
  }

  /** Gives a type to a column that holds only nulls. */
  async settle(from: TargetColumn, to: TargetColumn): Promise<void> {
    if (!this.rules.isDryRun) await this.session.retype(this.target, from, to);
    this.note(to, from);
  }

  /** `from` gives the rows that the statement is about. */
  private change(statement: string, from: string): Promise<number> {
    return this.rules.isDryRun ? countOf(this.session, from) : this.session.run(statement);
  }

  async insert(values: Values, from: string, orderBy = ''): Promise<number> {
    const { session, target } = this;
    if (session.dialect.refusesEmptyInsert && !(await anyRow(session, from))) return 0;
    const columns = [...values.keys()].join(', ');
    const start = session.dialect.insert?.(target.sql, columns) ?? `INSERT INTO ${target.sql} (${columns})`;
    return this.change(`${start} SELECT ${[...values.values()].join(', ')} FROM ${from} ${orderBy}`, from);
  }

  /** `staged` is a table to join, if there is one. */
  update(values: Values, where: string, staged?: string): Promise<number> {
    const { session, target } = this;
    const changes = [...values].map((change) => change.join(' = ')).join(', ');
    const plain = `UPDATE ${target.sql} AS kept SET ${changes}`;
    if (!staged) return this.change(`${plain} WHERE ${where}`, `${this.kept} WHERE ${where}`);
    const start = session.dialect.update?.(target.sql, staged, [...values]) ?? `${plain} FROM ${staged} AS staged`;
    return this.change(`${start} WHERE ${where}`, `${this.kept}, ${staged} AS staged WHERE ${where}`);
  }

  delete(where: string): Promise<number> {
    const { session, target } = this;
    const start = session.dialect.delete?.(target.sql) ?? `DELETE FROM ${target.sql} AS kept`;
    return this.change(`${start} WHERE ${where}`, `${this.kept} WHERE ${where}`);
  }

  /** Rows that are only to be replaced must not take others along. TRUNCATE would lock readers out, or commit. */
  async deleteToReplace(where: string): Promise<number> {
    const { session, target } = this;
    const remove = () => this.delete(where);
    const guarded = this.rules.isDryRun ? undefined : session.unlessCascading?.(target, where, remove);
    const outcome = await (guarded ?? remove());
    if (typeof outcome === 'number') return outcome;
    throw new PenstockError(
      `Replacing rows of ${target.sql} would delete or change ${outcome.isOwn ? 'other ' : ''}rows of ${outcome.name}, whose foreign key follows them. Nothing was loaded. Use merge, which keeps them.`,
      { field: 'mode' },
    );
  }
}
