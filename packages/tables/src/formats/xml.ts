import type { FormatDefinition } from './definition.ts';

export const xml = {
  kind: 'text',
  extensions: ['xml'],
  mediaTypes: ['application/xml'],
  shapeSettings: ['keyColumn'],
  read: async (...given) => (await import('../reading/xml/xml.ts')).readXml(...given),
} satisfies FormatDefinition;
