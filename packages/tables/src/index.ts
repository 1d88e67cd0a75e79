import type * as shaping from './shaping/run.ts';
import type * as sql from './sql/run.ts';

export { TableBuilder, tableFromRows } from './builder.ts';
export { type CombineOptions, writeCombinedFile } from './combining/combine.ts';
export type { Context } from './context.ts';
export { warmUp } from './database/database.ts';
export { FORMAT_SUFFIX, mediaTypeOf, WRITTEN_EXTENSIONS, type WritableFormat } from './formats/formats.ts';
export { tableFromText } from './from-text.ts';
export { profileColumn } from './grid/profile.ts';
export { queryRows } from './grid/query.ts';
export type { View } from './grid/view.ts';
export { decodeStart } from './reading/charset.ts';
export { within } from './reading/joined.ts';
export { openPage } from './reading/open.ts';
export type { Page } from './reading/page.ts';
export { rowsAt } from './reading/root-path.ts';
export { firstRowOf, hasNestedValues, keyHashes, mentions } from './scan.ts';
export { keepRows } from './table/keep.ts';
export { type Outcome, withOutcomes } from './table/outcomes.ts';
export { addPlace, placesIn, type Ranges, sizeOf } from './table/ranges.ts';
export { rowTexts } from './table/rows.ts';
export { type Split, splitRows } from './table/split.ts';
export { copyTable, loadTable, openTable, type Table } from './table/table.ts';
export { csvOfRows } from './writing/csv.ts';
export { partWriters, writeTableFile } from './writing/files.ts';
export { writeCopyText } from './writing/postgres.ts';

/** Loaded on first use, because it imports DuckDB. */
export const runSql: typeof sql.runSql = async (...given) => (await import('./sql/run.ts')).runSql(...given);
export const sqlSyntaxProblem: typeof sql.sqlSyntaxProblem = async (query) =>
  (await import('./sql/run.ts')).sqlSyntaxProblem(query);
export * from './loading/index.ts';
export * from './records/index.ts';
export type { Comparison, Condition, Frame, Operand, Operations, ShapingStep } from './shaping/run.ts';
export const shapeTable: typeof shaping.shapeTable = async (...given) =>
  (await import('./shaping/run.ts')).shapeTable(...given);
export const expressionProblem: typeof shaping.expressionProblem = async (expression) =>
  (await import('./shaping/run.ts')).expressionProblem(expression);
