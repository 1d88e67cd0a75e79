// The entry for Node. What a browser can run is in index.ts.
export { finishConsent, startConsent, testConnection } from './connections.ts';
export { resolveInside } from './file/paths.ts';
export { changedSources } from './freshness.ts';
export * from './http/detect/index.ts';
export { connectors, preload } from './runtimes.ts';
export { listTables } from './tables.ts';
