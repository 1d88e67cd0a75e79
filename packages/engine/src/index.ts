export * from './connections.ts';
export * from './detect/index.ts';
export { changedSources } from './freshness/sources.ts';
export { resolveInside } from './nodes/file-paths.ts';
export { loadRunners } from './nodes/runners.ts';
export { queryProblem } from './nodes/sql-syntax.ts';
export { executeRun, runModel } from './run/execute.ts';
export { prepareRun } from './run/prepare.ts';
export { RunRefusedError } from './run/refusals.ts';
