import { body, field, headerRow, methodField, text } from '@penstock/model';
import * as z from 'zod';
import { type AuthOf, defineAuth, SECRET } from '../definition.ts';
import { checkTokenHeader, tokenFields, tokenHeader } from '../token.ts';

const fields = {
  request: field(
    z.strictObject({
      url: field(text, 'Login URL', 'A URL, or a path under the base URL.', { widget: 'url' }),
      method: methodField('POST'),
      headers: field(z.array(headerRow).default([]), 'Headers', 'Sent with the login.', {
        ...SECRET,
        widget: 'headers',
      }),
      body: field(body.optional(), 'Body', 'Usually the user and password.', { ...SECRET, widget: 'body' }),
    }),
    'Request',
    'The request that signs in.',
  ),
  tokenPath: field(
    text.optional(),
    'Token path',
    'Where the reply holds the token. Leave empty if cookies are enough.',
  ),
  ...tokenFields,
};

export type LoginAuth = AuthOf<typeof fields>;

export const login = defineAuth({
  type: 'login',
  title: 'Login request',
  description: 'Signs in once, then sends the token and cookies that it got.',
  fields,
  signsIn: true,
  describe: (auth, secret) => [
    auth.tokenPath === undefined ? { name: 'Cookie', value: secret } : tokenHeader(secret, auth),
  ],
  check: checkTokenHeader,
});
