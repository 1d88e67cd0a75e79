export { ATTACHED, attachSql, DETACH } from '../database/attach.ts';
export { createInstance, interruptible } from '../database/database.ts';
export { identifier, literal } from '../database/sql-text.ts';
export { type Capacity, spelledAs } from './capacity.ts';
export { DELETES, markDeletions } from './deletions.ts';
export { type Child, HELPER, markerOf, PARENT_ROW, unnestTable } from './nesting.ts';
export { type Cells, cellChunks, LoadedRows, type Slot } from './rows.ts';
