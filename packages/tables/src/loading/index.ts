export { identifier, literal } from '../database/sql-text.ts';
export type { Capacity } from './capacity.ts';
export { type Cells, cellChunks, LoadedRows, type Slot } from './rows.ts';
