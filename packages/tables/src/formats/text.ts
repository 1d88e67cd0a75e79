import { wholeText } from '../reading/content.ts';
import { partOfRows } from '../reading/json/objects.ts';
import type { FormatDefinition } from './definition.ts';

export const text = {
  kind: 'text',
  // It must be asked for: servers call anything text/plain.
  extensions: [],
  mediaTypes: [],
  read: (bytes, _settings, context) => ({
    body: async () => wholeText(bytes),
    read: async (limit) => partOfRows(limit > 0 ? [{ text: wholeText(bytes) }] : [], context),
  }),
} satisfies FormatDefinition;
