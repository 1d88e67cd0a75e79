import { readJson } from '../reading/json/json.ts';
import type { FormatDefinition } from './definition.ts';

export const json = {
  kind: 'text',
  extensions: ['json'],
  readsExtensions: ['geojson'],
  mediaTypes: ['application/json'],
  shapeSettings: ['layout', 'columnsPath', 'keyColumn'],
  read: readJson,
  write: async (rows) => (await import('../writing/json.ts')).writeJson(rows),
  combine: async (job) => (await import('../combining/json.ts')).openJson(job),
} satisfies FormatDefinition;

export const jsonLines = {
  kind: 'text',
  extensions: ['jsonl', 'ndjson'],
  mediaTypes: ['application/jsonl', 'application/x-ndjson', 'application/jsonlines'],
  shapeSettings: json.shapeSettings,
  read: readJson,
  write: async (rows) => (await import('../writing/json.ts')).writeJsonLines(rows),
  combine: async (job) => (await import('../combining/json.ts')).openJsonLines(job),
} satisfies FormatDefinition;
