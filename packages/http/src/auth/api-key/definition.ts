import { field, text } from '@penstock/model';
import * as z from 'zod';
import { type AuthOf, checkHeader, defineAuth, SECRET } from '../definition.ts';

const fields = {
  in: field(z.enum(['header', 'query']).default('header'), 'Sent in', 'Where the API expects the key.'),
  name: field(text, 'Name', 'The name of the header or parameter.', { placeholder: 'X-Api-Key' }),
  value: field(text, 'Key', 'The key itself.', SECRET),
};

export type ApiKeyAuth = AuthOf<typeof fields>;

export const apiKey = defineAuth({
  type: 'api-key',
  title: 'API key',
  description: 'Sends a key in a header or the query.',
  fields,
  describe: (auth, secret) => (auth.in === 'query' ? [] : [{ name: auth.name, value: secret }]),
  check(auth, report) {
    if (auth.in === 'header') checkHeader(auth, [], report);
  },
});
