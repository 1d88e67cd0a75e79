import { type AuthOf, defineAuth, passwordFields } from '../definition.ts';

export type BasicAuth = AuthOf<typeof passwordFields>;

export const basic = defineAuth({
  type: 'basic',
  title: 'User and password',
  description: 'An HTTP server gets them as Authorization: Basic.',
  fields: passwordFields,
  describe: (_, secret) => [{ name: 'Authorization', value: `Basic ${secret}` }],
});
