export { ATTACHED, attachSql, DETACH } from '../database/attach.ts';
export { createInstance, interruptible } from '../database/database.ts';
export { anyOf, identifier, literal } from '../database/sql-text.ts';
export { type Capacity, spelledAs } from './capacity.ts';
export { DELETES, markDeletions } from './deletions.ts';
export { type Child, HELPER, markerOf, PARENT_ROW, unnestTable } from './nesting.ts';
export { type Cells, LoadedRows, type Slot, spelledRows } from './rows.ts';
