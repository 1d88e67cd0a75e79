export { checkLoad, loadPostgres } from './load.ts';
export { readPostgres } from './read.ts';
export { pingPostgres } from './session.ts';
