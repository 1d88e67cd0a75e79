import { type AuthOf, defineAuth, passwordFields } from '../definition.ts';

export type BasicAuth = AuthOf<typeof passwordFields>;

export const basic = defineAuth({
  type: 'basic',
  title: 'User and password',
  description: 'Signs in by name. For an API, this is Basic auth.',
  fields: passwordFields,
  describe: (_, secret) => [{ name: 'Authorization', value: `Basic ${secret}` }],
});
