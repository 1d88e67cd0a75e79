import type { FormatDefinition } from './definition.ts';

export const parquet = {
  kind: 'binary',
  magic: /^PAR[1E]/,
  extensions: ['parquet'],
  mediaTypes: ['application/vnd.apache.parquet'],
  read: async (...given) => (await import('../reading/parquet.ts')).readParquet(...given),
  write: async (rows) => (await import('../writing/parquet.ts')).writeParquet(rows),
  combine: async (job) => (await import('../combining/parquet.ts')).openParquet(job),
} satisfies FormatDefinition;
