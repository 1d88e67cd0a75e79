import type { DuckDBType } from '@duckdb/node-api';
import { type Column, PenstockError, quoteList, type StepReport } from '@penstock/model';
import { identifier } from '../database/sql-text.ts';
import { NO_COLUMN } from '../sql/sandbox.ts';
import { checkColumnCount, spellableNames } from '../table/names.ts';
import type { NamedValue } from '../table/relation.ts';
import { nullValue } from '../table/values.ts';
import { sharedProbe } from '../typing/shared-probe.ts';
import type { Query } from './query.ts';

/** What the tables of one run of steps share. */
export interface Shaping {
  query: Query;
  /** Of the step in hand. */
  step: { label: string; report: StepReport; keepFaults?(rows: Frame): Promise<void> };
  /** Whether counts are wanted that the result does not need. */
  isInspected: boolean;
  lookup(pipe: string): Frame;
  /** Notes the columns that came from a place in the data, and gives those that came from it in the last run. */
  meet(place: string, columns?: Column[]): Column[];
  warn(message: string): void;
}

interface Stage {
  /** What follows FROM and the stage before. */
  rest?: string;
  /** Further entries of the select list, each with a comma before it. */
  extra?: string;
  /** It makes one row of many, so no column passes by itself. */
  merges?: boolean;
  isCostly?: boolean;
}

export const sameName = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

/** A table on its way through the steps: a chain of SELECTs, and what is known of its columns and its order. */
export class Frame {
  /** The column that numbers the rows in their order, once a step has needed one. */
  row: string | undefined;
  /** Whether the rows come in their order without being sorted by `row`. */
  isSorted = true;
  /** Columns that the last run had here, and these rows lack. */
  absent: Column[] = [];
  /** Some of its columns are unknown, as they come from a table that has never had a row. */
  isOpen = false;
  private stages: string[] = [];
  /** How many stages a temporary table stands in for. */
  private held = 0;
  private heldTable: string | undefined;
  private isCostly = false;
  /** The names in the last stage, but for masks. */
  private physical: string[];

  constructor(
    readonly shaping: Shaping,
    /** The view or stage that gives the rows. */
    public from: string,
    public columns: NamedValue[],
  ) {
    this.physical = columns.length > 0 ? columns.map(({ sql }) => sql) : [identifier(NO_COLUMN)];
  }

  get query(): Query {
    return this.shaping.query;
  }

  fork(): Frame {
    const { row, isSorted, stages, held, physical } = this;
    return Object.assign(new Frame(this.shaping, this.from, this.columns), { row, isSorted, stages, held, physical });
  }

  /** A SELECT over `from`, with the stages that it needs. */
  statement(select: string): string {
    const before = (stages: string[]) => (stages.length > 0 ? `WITH ${stages.join(',\n')}\n` : '');
    return this.query.either(before(this.stages.slice(this.held)), before(this.stages)) + select;
  }

  /** For the FROM of another table's stage. */
  get relation(): string {
    return this.stages.length > 0 ? `(${this.statement(`FROM ${this.from}`)})` : this.from;
  }

  get inOrder(): string {
    return this.isSorted ? '' : ` ORDER BY ${this.row}`;
  }

  /** Adds a stage that gives these columns. Their SQL reads the stage before. */
  project(columns: NamedValue[], { rest = '', extra = '', merges, isCostly }: Stage = {}): void {
    checkColumnCount(columns.length);
    // One that is here now is not absent once a step has taken it away.
    const present = new Set(this.absent.length > 0 ? this.columns.map(({ name }) => name.toLowerCase()) : []);
    this.absent = this.absent.filter(({ name }) => !present.has(name.toLowerCase()));
    const names = spellableNames(columns.map(({ name }) => name)).map(identifier);
    const passing = new Set(merges ? [] : this.physical);
    const kept = new Set(names.filter((name, place) => columns[place]?.sql === name && passing.has(name)));
    const made = columns.flatMap(({ sql }, place) => {
      const name = names[place] ?? '';
      return kept.has(name) ? [] : sql === name ? sql : `${sql} AS ${name}`;
    });
    if (columns.length === 0) made.push(`NULL AS ${identifier(NO_COLUMN)}`);
    const gone = this.physical.filter((name) => !kept.has(name) && name !== this.row);
    const star = `${rest.includes(' JOIN ') ? `${this.from}.` : ''}*${gone.length > 0 ? ` EXCLUDE (${gone.join(', ')})` : ''}`;
    const list = merges ? made : [star, ...made];
    const select = `SELECT ${list.join(list.length > 2 ? ',\n    ' : ', ')}${extra}\n  FROM ${this.from}${rest && `\n ${rest}`}`;
    this.from = identifier(this.query.freshName(this.shaping.step.label));
    this.stages = [...this.stages, `${this.from} AS (\n  ${select}\n)`];
    this.columns = columns.map((column, place) => ({ ...column, sql: names[place] ?? '' }));
    this.physical = [...(columns.length > 0 ? names : [identifier(NO_COLUMN)]), ...(this.row ? [this.row] : [])];
    this.isCostly ||= isCostly === true;
  }

  /** Puts other columns in the place of some. */
  swap(changes: Map<string, NamedValue[]>, stage?: Stage): void {
    if (changes.size > 0)
      this.project(
        this.columns.flatMap((column) => changes.get(column.name) ?? column),
        stage,
      );
  }

  /** A step that shuffles the rows numbers them first. They are put back in order once, as late as can be. */
  numbered(): string {
    if (this.row) return this.row;
    const row = identifier(this.query.freshName('row'));
    this.project(this.columns, { extra: `, row_number() OVER () AS ${row}` });
    this.physical.push(row);
    this.row = row;
    return row;
  }

  /** Puts the rows in order, by `keys` first, and forgets their numbers. */
  sort(keys: string[] = [], limit = ''): void {
    const order = keys.length > 0 || !this.isSorted ? ` ORDER BY ${[...keys, this.numbered()].join(', ')}` : '';
    this.row = undefined;
    this.isSorted = true;
    if (order || limit) this.project(this.columns, { rest: order + limit, isCostly: order !== '' });
  }

  /** Keeps the rows so far, so that no question about them repeats costly work or gets another answer. */
  async hold(always = false): Promise<void> {
    if (this.stages.length === this.held || !(always || this.isCostly)) return;
    await this.query.run(`CREATE TEMP TABLE ${this.from} AS ${this.statement(`FROM ${this.from}`)}`);
    if (this.heldTable) await this.query.run(`DROP TABLE ${this.heldTable}`);
    Object.assign(this, { held: this.stages.length, heldTable: this.from, isCostly: false });
  }

  async ask(select: string): Promise<(string | undefined)[][]> {
    await this.hold();
    return this.query.rows(this.statement(select));
  }

  readonly probe = sharedProbe(
    async (aggregates) => (await this.ask(`SELECT ${aggregates.join(', ')} FROM ${this.from}`))[0] ?? [],
  );

  async typesOf(expressions: string[]): Promise<DuckDBType[]> {
    const select = `SELECT ${expressions.join(', ')} FROM ${this.from}`;
    return (await this.query.run(this.statement(`FROM (${select}) LIMIT 0`))).columnTypes();
  }

  async isEmpty(): Promise<boolean> {
    return (await this.ask(`SELECT 1 FROM ${this.from} LIMIT 1`)).length === 0;
  }

  async isAllNull({ sql }: NamedValue): Promise<boolean> {
    return (await this.probe([`count(${sql})`]))[0] === '0';
  }

  /** Columns never differ by case alone, so a name that does still means one. */
  find(name: string): NamedValue | undefined {
    return this.columns.find((each) => each.name === name) ?? this.columns.find((each) => sameName(each.name, name));
  }

  /** The columns of these names. One that is lacking is all null, if the last run had it or there is no row to tell. */
  async need(names: string[], whose = ''): Promise<NamedValue[]> {
    for (const name of names) {
      if (this.find(name)) continue;
      const known = this.absent.find((column) => sameName(column.name, name));
      if (!(await this.isEmpty())) {
        const { report } = this.shaping.step;
        if (!whose) report.missing = [...(report.missing ?? []), name];
        const have = quoteList(this.columns.map((column) => column.name));
        if (!known && !this.isOpen)
          throw new PenstockError(`There is no column "${name}"${whose}. The columns are ${have}.`);
        this.shaping.warn(
          `No row${whose} has the column "${name}"${known ? ', which the last run had' : ''}, so it is null.`,
        );
      }
      // An empty mask says that no row had it.
      const presence = { mask: identifier(this.query.freshName('mask')), place: 0 };
      const column = { ...nullValue(known?.type ?? 'text'), name: known?.name ?? name, presence };
      this.project([...this.columns, column], { extra: this.query.either(`, '' AS ${presence.mask}`, '') });
    }
    return names.flatMap((name) => this.find(name) ?? []);
  }

  async needOne(name: string, whose?: string): Promise<NamedValue> {
    const [column] = await this.need([name], whose);
    if (!column) throw new Error(`The column "${name}" was not supplied.`);
    return column;
  }

  /** After a step that says what all the columns are. */
  closeColumns(): void {
    this.absent = [];
    this.isOpen = false;
  }
}
