export { clean, fill, fillDown, replace } from './cells.ts';
export { check } from './check.ts';
export { drop, rename, select, split, type } from './columns.ts';
export { append, join } from './combine.ts';
export { compute } from './compute.ts';
export { group, pivot, unpivot } from './group.ts';
export { expand, flatten } from './nested.ts';
export { dedupe, filter, limit, sort } from './rows.ts';
