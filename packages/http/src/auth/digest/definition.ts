import { type AuthOf, defineAuth, passwordFields } from '../definition.ts';

export type DigestAuth = AuthOf<typeof passwordFields>;

export const digest = defineAuth({
  type: 'digest',
  title: 'Digest',
  description: 'Answers the challenge of the server, and never sends the password.',
  fields: passwordFields,
  describe: (_, secret) => [{ name: 'Authorization', value: `Digest ${secret}` }],
});
