import { readCsv } from '../reading/csv/csv.ts';
import type { FormatDefinition } from './definition.ts';

export const csv = {
  kind: 'text',
  extensions: ['csv'],
  readsExtensions: ['tsv'],
  mediaTypes: ['text/csv', 'text/comma-separated-values', 'text/tab-separated-values'],
  read: readCsv,
  lines: async (rows) => (await import('../writing/csv-file.ts')).csvLines(rows),
  combine: async (job) => (await import('../combining/csv.ts')).openCsv(job),
} satisfies FormatDefinition;

export const headlessCsv = {
  kind: 'text',
  extensions: ['csv_headless'],
  mediaTypes: [],
  read: readCsv,
} satisfies FormatDefinition;
