import { checkHttpUrl, field, PEM_HINTS, text } from '@penstock/model';
import * as z from 'zod';
import { type AuthOf, defineAuth, SECRET } from '../definition.ts';
import { checkTokenHeader, tokenFields, tokenHeader } from '../token.ts';

const rare = { advanced: true } as const;

const fields = {
  tokenUrl: field(text, 'Token URL', 'Where tokens are issued.', { widget: 'url' }),
  clientId: field(text, 'Client id', 'For a service account, the issuer of its JWT.'),
  clientSecret: field(
    z.string().optional(),
    'Client secret',
    'Leave empty for a public client, or with a private key.',
    SECRET,
  ),
  clientAuth: field(
    z.enum(['basic', 'body', 'private_key_jwt']).default('basic'),
    'Client authentication',
    'How the token URL expects the client.',
  ),
  scope: field(z.string().optional(), 'Scope', 'Scopes, with spaces between.'),
  authorizeUrl: field(text.optional(), 'Authorize URL', 'For consent in the browser, with PKCE.', { widget: 'url' }),
  params: field(
    z.record(z.string(), z.string()).optional(),
    'Token parameters',
    'More fields for the token request, such as audience or resource.',
    { ...rare, widget: 'parameters' },
  ),
  refreshToken: field(text.optional(), 'Refresh token', 'For the refresh token grant.', { ...SECRET, ...rare }),
  privateKey: field(text.optional(), 'Private key', 'For a service account or private_key_jwt, as PEM.', {
    ...SECRET,
    ...PEM_HINTS,
  }),
  keyId: field(text.optional(), 'Key id', 'The kid of the private key, where the provider asks for it.', rare),
  subject: field(text.optional(), 'Subject', 'For a service account: the user to act as.', rare),
  assertionAudience: field(text.optional(), 'JWT audience', 'The aud of the JWT, if not the token URL.', rare),
  ...tokenFields,
};

export type OAuth = AuthOf<typeof fields>;

export const oauth2 = defineAuth({
  type: 'oauth2',
  title: 'OAuth 2',
  description: 'Client credentials, a refresh token, a service account or consent in the browser.',
  fields,
  signsIn: true,
  describe: (auth, secret) => [tokenHeader(secret, auth)],
  check(auth, report) {
    for (const name of ['tokenUrl', 'authorizeUrl'] as const) checkHttpUrl(auth[name], [name], report);
    if (auth.clientAuth === 'private_key_jwt' && auth.privateKey === undefined)
      report(['privateKey'], 'This is required with private_key_jwt.');
    checkTokenHeader(auth, report);
  },
});
