import { readJson } from '../reading/json/json.ts';
import { objectSql } from '../table/values.ts';
import type { FormatDefinition } from './definition.ts';

export const json = {
  kind: 'text',
  extensions: ['json'],
  readsExtensions: ['geojson'],
  mediaTypes: ['application/json'],
  shapeSettings: ['layout', 'columnsPath', 'keyColumn'],
  read: readJson,
  lines: async ({ values }) => ({ line: objectSql(values), head: '[\n', between: ',\n', tail: '\n]\n', empty: '[]\n' }),
  combine: async (job) => (await import('../combining/json.ts')).openJson(job),
} satisfies FormatDefinition;

export const jsonLines = {
  kind: 'text',
  extensions: ['jsonl', 'ndjson'],
  mediaTypes: ['application/jsonl', 'application/x-ndjson', 'application/jsonlines'],
  shapeSettings: json.shapeSettings,
  read: readJson,
  lines: async ({ values }) => ({ line: objectSql(values), head: '', between: '\n', tail: '\n', empty: '' }),
  combine: async (job) => (await import('../combining/json.ts')).openJsonLines(job),
} satisfies FormatDefinition;
