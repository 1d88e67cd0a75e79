import type { Connectors } from '@penstock/engine';
import { catalog } from './catalog.ts';

const http = () => import('./http/runtime.ts');
const file = () => import('./file/runtime.ts');
const shape = () => import('./shape/runtime.ts');
const sql = () => import('./sql/runtime.ts');
const table = () => import('./table/runtime.ts');

/** What the engine is handed: each type of the catalog, and how to load what runs it. */
export const connectors: Connectors = {
  catalog,
  runtimes: {
    'http-collector': async () => (await http()).collector,
    'http-sensor': async () => (await http()).sensor,
    'http-exporter': async () => (await http()).exporter,
    'file-collector': async () => (await file()).collector,
    'file-exporter': async () => (await file()).exporter,
    table: async () => (await table()).table,
    shape: async () => (await shape()).shape,
    sql: async () => (await sql()).sql,
    'postgres-collector': async () => (await import('./postgres/runtime.ts')).collector,
    'postgres-exporter': async () => (await import('./postgres/runtime.ts')).exporter,
    'mysql-collector': async () => (await import('./mysql/runtime.ts')).collector,
    'mysql-exporter': async () => (await import('./mysql/runtime.ts')).exporter,
    'sqlite-collector': async () => (await import('./sqlite/runtime.ts')).collector,
    'sqlite-exporter': async () => (await import('./sqlite/runtime.ts')).exporter,
    'duckdb-collector': async () => (await import('./duckdb/runtime.ts')).collector,
    'duckdb-exporter': async () => (await import('./duckdb/runtime.ts')).exporter,
  },
};

/** For a process that waits for work, so that its first preview does not wait for code. Drivers are left for later. */
export async function preload(): Promise<void> {
  for (const load of [http, file, shape, sql, table]) await load();
}
