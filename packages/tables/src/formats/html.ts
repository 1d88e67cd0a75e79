import type { FormatDefinition } from './definition.ts';

export const html = {
  kind: 'text',
  // It must be asked for: a server's page is more often a sign-in or an error than the data.
  extensions: [],
  mediaTypes: [],
  read: async (...given) => (await import('../reading/html/html.ts')).readHtml(...given),
} satisfies FormatDefinition;
