import { field, text } from '@penstock/model';
import { type AuthOf, checkHeader, defineAuth, SECRET } from '../definition.ts';
import { tokenHeader } from '../token.ts';

const fields = { token: field(text, 'Token', 'Without the word Bearer.', SECRET) };

export type BearerAuth = AuthOf<typeof fields>;

export const bearer = defineAuth({
  type: 'bearer',
  title: 'Bearer token',
  description: 'Sends Authorization: Bearer.',
  fields,
  describe: (_, secret) => [tokenHeader(secret)],
  check: ({ token }, report) => checkHeader(tokenHeader(token), ['token'], report),
});
