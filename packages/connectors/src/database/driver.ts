import type { ColumnType, Json, SqlSyntax } from '@penstock/model';
import type { Capacity, Context, LoadedRows, Table } from '@penstock/tables';
import type { InputColumn } from './input.ts';

// What a database has to bring. All SQL that is written for every database puts names in double quotes.

/** The spellings to look for, best first. The first is the one to create. */
export type Spellings = [string, ...string[]];

export interface TableName {
  schema: Spellings | undefined;
  table: Spellings;
}

export interface TargetColumn {
  name: string;
  /** Its type, as in a CREATE TABLE. */
  declared: string;
  capacity: Capacity;
  /** Penstock chose the type for such values, and nobody has changed it since. */
  inferred?: ColumnType | undefined;
  /** The SQL of its default. */
  fallback?: string | null | undefined;
  /** It is part of a unique index. */
  isUnique?: boolean;
}

export interface Target<Column extends TargetColumn = TargetColumn> {
  /** Quoted, with its schema. */
  sql: string;
  schema: string;
  name: string;
  isMissing: boolean;
  /** As they were before the load. */
  columns: Column[];
  /** Differs for a table that was made anew, as far as the database can tell. */
  instance?: string | undefined;
}

/** A column of the input, and the one that takes it. */
export interface Mapping<Column extends TargetColumn = TargetColumn> {
  input: InputColumn;
  column: Column;
  isNew: boolean;
}

export interface Dialect<Column extends TargetColumn = TargetColumn> {
  title: string;
  syntax?: SqlSyntax;
  /** Its usual collation takes different texts for one, so a column that does is no sign that somebody meant that. */
  blursText?: boolean;
  /** It refuses an INSERT that leaves out a required column, even one of no rows. */
  refusesEmptyInsert?: boolean;
  /** The most bytes in a name, and the characters that it cannot have. */
  names: { bytes: number; forbidden: RegExp; hiddenColumns?: string[] };
  /** The name, as in `table`, of a table that Penstock keeps for itself. */
  ownTable(name: string): string;
  /** Where decimals have a fixed size: the most digits, and the most of them after the point. */
  decimals?: { digits: number; scale: number };
  /** The column that Penstock makes for such values. */
  column(name: string, type: ColumnType, scale: number): Column;
  /** The SQL for a column's value as it is in a wider one, or for a null if it is new. */
  converted(from: Column | undefined, to: Column): string;
  literal(text: string): string;
  /** How a time is spelled, if not as in ISO 8601. */
  instant?(iso: string): string;
  /** Whether two values of the column differ in any way, whatever its collation. Two nulls do not. */
  differs(a: string, b: string, column: Column): string;
  /** Equality under which two nulls are equal. */
  sameOrNull(a: string, b: string): string;
  /** The value of a text or JSON column as text, without quotes, that is ordered by its bytes. */
  text(sql: string, column: Column): string;
  /** A value that is ordered as the number or time that the text spells, or null if it spells none. */
  ordered(text: string, as: 'number' | 'time'): string;
  /** What to group rows by, where the value itself will not do. */
  grouped?(sql: string, column: Column): string;
  /** These three stand in for the standard's statements. The table is called `kept`, and the other `staged`. */
  insert?(table: string, columns: string): string;
  update?(table: string, staged: string, changes: [column: string, value: string][]): string;
  delete?(table: string): string;
  /** What the database said, if the error is its refusal. */
  wordsOf(error: unknown): string | undefined;
  /** The user lacks a privilege. */
  isDenied?(error: unknown): boolean;
}

export interface Delivery<Place extends Target = Target> {
  target: Place;
  table: Table;
  rows: LoadedRows;
  /** A column that is widened takes the old one's place here. */
  mappings: Mapping<Place['columns'][number]>[];
  replaceNul: string | undefined;
  /** The columns that a staged table gets after those of the mappings: STATED, then ORDINAL. */
  extras: { withStated: boolean; numbered: boolean };
  context: Context;
}

/** Rows on their way into one table. */
export interface Intake {
  /** A sentence about the first value that would not arrive as it is. */
  misfit(mapping: Mapping): Promise<string | undefined>;
  /** Adds the rows to the target. Undefined where they have to be staged. */
  insert: (() => Promise<void>) | undefined;
  /** Gives a temporary table of the rows, with the target's names and types. */
  stage(indexed: TargetColumn[]): Promise<string>;
}

/** Knows which appends were committed. */
export interface Ledger {
  /** To be asked under the target's lock, which an earlier attempt held to its end. */
  wasLoaded(loadId: string, receipt: string | undefined): Promise<boolean | 'unknown'>;
  /** Notes the load inside its own transaction, and gives a receipt. */
  record(loadId: string, target: Target): Promise<string>;
}

/** One connection. Whatever it has not committed when it closes is undone, changes of columns too. */
export interface Session<Place extends Target = Target> {
  readonly dialect: Dialect<Place['columns'][number]>;
  /** The server and database, however they were spelled. A file has none. */
  address?(): Promise<(string | number)[]>;
  rows(sql: string): Promise<unknown[][]>;
  /** Gives the count of rows that the statement changed. */
  run(sql: string): Promise<number>;
  /** Lets the load go on if the database refuses `work`, where it can. */
  attempt?<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Those in the usual schema go without it. */
  tables(): Promise<{ schema: string | null; name: string }[]>;
  find(name: TableName): Promise<Place>;
  isEmpty?(target: Place): Promise<boolean>;
  /** Waits for other loads that hold the name, and holds it to the end. A file is held as a whole. */
  lock?(name: string): Promise<void>;
  /** Refuses a table that cannot be loaded all or nothing. */
  check?(target: Place): Promise<void>;
  /** Makes the table, with its schema and an index on the key. */
  create(target: Place, columns: Place['columns'], key: Place['columns']): Promise<void>;
  add(target: Place, columns: Place['columns']): Promise<void>;
  /** Changes an inferred column's type, and spells its values as Penstock would. */
  retype(target: Place, from: Place['columns'][number], to: Place['columns'][number]): Promise<void>;
  receive(delivery: Delivery<Place>): Promise<Intake>;
  /** Gives a temporary table of a query's rows. */
  temporary(query: string, indexed: TargetColumn[]): Promise<string>;
  /** Calls `remove`, unless a foreign key would take other rows along with those. Then it names their table. */
  unlessCascading?(target: Place, where: string, remove: () => Promise<number>): Promise<number | Follower>;
  /** All changes of columns come before it, and all changes of rows after. */
  begin?(): Promise<void>;
  /** Comes after the last rows, for each table. */
  finish?(target: Place, columns: Place['columns'], warn: (message: string) => void): Promise<void>;
  /** By default it is a table of Penstock's own. */
  readonly ledger?: Ledger;
  commit(): Promise<void>;
}

export interface Follower {
  name: string;
  /** It is the table itself. */
  isOwn: boolean;
}

/** Told what a statement waits for, and undefined when it goes on. */
export type OnWait = (reason: string | undefined) => void;

export interface Opening {
  /** Without it, the session changes only temporary tables, and makes no file. A later one ends an earlier one's load. */
  owner?: string | undefined;
  signal?: AbortSignal | undefined;
  onWait?: OnWait | undefined;
}

export interface Reading {
  /** With placeholders for `values`. */
  query: string;
  values: Json[];
  limit?: number | undefined;
  dir: string;
  onWait?: OnWait | undefined;
}

export interface Database {
  dialect: Dialect;
  /** What stands for a value in a query, if not $1, $2…. */
  placeholder?(value: Json): string;
  /** The rows of one SELECT, which can change nothing. */
  read(reading: Reading, context: Context): Promise<Table>;
  open<Result>(opening: Opening, work: (session: Session) => Promise<Result>): Promise<Result>;
}
