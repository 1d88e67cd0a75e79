import type { FormatDefinition } from './definition.ts';

export const xlsx = {
  kind: 'workbook',
  extensions: ['xlsx'],
  mediaTypes: ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet'],
  async *readSheets(...given) {
    yield* (await import('../reading/xlsx/xlsx.ts')).readSheets(...given);
  },
  write: async (rows) => (await import('../writing/xlsx.ts')).writeXlsx(rows),
  combine: async (job) => (await import('../combining/xlsx.ts')).openXlsx(job),
} satisfies FormatDefinition;
