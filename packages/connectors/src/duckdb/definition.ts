import { defineDatabase } from '../database/definition.ts';

export const duckdb = defineDatabase({
  name: 'duckdb',
  title: 'DuckDB',
  exampleFile: 'data.duckdb',
  exampleTable: 'raw.orders',
});
