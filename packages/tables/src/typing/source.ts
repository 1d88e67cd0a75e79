import type { Value } from '../table/values.ts';

/** Works out aggregates over all the rows of a source, and gives each as text. */
export type Probe = (aggregates: string[]) => Promise<(string | undefined)[]>;

/** A column on its way into a table, before the modeller's `columns` have had their say. */
export interface SourceColumn {
  name: string;
  /** SQL for each value as text. */
  text: string;
  /** The same with a point as its decimal mark, if all values are known to be numbers. */
  numberText?: string;
  /** The values as JSON, if they came with their types. */
  json?: Value;
  /** Its numbers have marks that can be read in two ways, so they stay text. */
  hasUnclearMarks?: boolean;
  /** Its points are read as decimal marks, but may mark thousands. */
  hasDoubtfulPoints?: boolean;
  /** Whether two of its fractions, such as 3.1 and 3.10, would become one number. */
  hasTwins?(probe: Probe): Promise<boolean>;
  /** The values in the type that they have by themselves; undefined if all are null. */
  infer(probe: Probe): Promise<Value | undefined>;
}

export interface Source {
  /** What follows FROM. */
  from: string;
  rowCount: number;
  bytesPerRow?: number;
  columns: SourceColumn[];
}
