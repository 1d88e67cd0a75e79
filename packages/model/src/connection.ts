import * as z from 'zod';
import { body, field, headerRow, method, rateLimit, text } from './nodes/fields.ts';

const secret = { secret: true } as const;
const pem = { widget: 'multiline', advanced: true } as const;

function authType<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  title: string,
  help: string,
  shape: Shape,
) {
  return field(z.strictObject({ type: z.literal(type), ...shape }), title, help);
}

const tokenFields = {
  header: field(text.optional(), 'Token header', 'The header that carries the token, if not Authorization.', {
    advanced: true,
  }),
  prefix: field(
    z.string().optional(),
    'Token prefix',
    'The word before the token: Bearer, or none in a header that you name.',
    { advanced: true },
  ),
};

export const authSchema = z.discriminatedUnion('type', [
  authType('bearer', 'Bearer token', 'Sends Authorization: Bearer.', {
    token: field(text, 'Token', 'Without the word Bearer.', secret),
  }),
  authType('basic', 'User and password', 'Sends Authorization: Basic.', {
    username: field(z.string(), 'User', 'The user name.'),
    password: field(z.string().default(''), 'Password', 'May be empty.', secret),
  }),
  authType('api-key', 'API key', 'Sends a key in a header or the query.', {
    in: field(z.enum(['header', 'query']).default('header'), 'Sent in', 'Where the API expects the key.'),
    name: field(text, 'Name', 'The name of the header or parameter.', { placeholder: 'X-Api-Key' }),
    value: field(text, 'Key', 'The key itself.', secret),
  }),
  authType('oauth2', 'OAuth 2', 'Client credentials, a refresh token, a service account or consent in the browser.', {
    tokenUrl: field(text, 'Token URL', 'Where tokens are issued.'),
    clientId: field(text, 'Client id', 'For a service account, the issuer of its JWT.'),
    clientSecret: field(
      z.string().optional(),
      'Client secret',
      'Leave empty for a public client or service account.',
      secret,
    ),
    clientAuth: field(
      z.enum(['basic', 'body', 'private_key_jwt']).default('basic'),
      'Client sent in',
      'How the token URL expects the client.',
    ),
    scope: field(z.string().optional(), 'Scope', 'Scopes, with spaces between.'),
    authorizeUrl: field(text.optional(), 'Authorize URL', 'For consent in the browser, with PKCE.'),
    refreshToken: field(text.optional(), 'Refresh token', 'For the refresh token grant.', {
      ...secret,
      advanced: true,
    }),
    privateKey: field(text.optional(), 'Private key', 'For a service account: an RSA key as PEM.', {
      ...secret,
      ...pem,
    }),
    subject: field(text.optional(), 'Subject', 'For a service account: the user to act as.', { advanced: true }),
    keyId: field(text.optional(), 'Key id', 'The kid of the private key, where the provider asks for it.', {
      advanced: true,
    }),
    assertionAudience: field(text.optional(), 'JWT audience', 'The aud of the JWT, if not the token URL.', {
      advanced: true,
    }),
    params: field(
      z.record(z.string(), z.string()).optional(),
      'Token parameters',
      'More fields for the token request, such as audience or resource.',
      { advanced: true },
    ),
    ...tokenFields,
  }),
  authType('login', 'Login request', 'Signs in once, then sends the token and cookies that it got.', {
    request: field(
      z.strictObject({
        url: field(text, 'Login URL', 'A URL, or a path under the base URL.'),
        method: field(method.default('POST'), 'Method', 'The HTTP method.'),
        headers: field(z.array(headerRow).default([]), 'Headers', 'Sent with the login.', {
          ...secret,
          widget: 'headers',
        }),
        body: field(body.optional(), 'Body', 'Usually the user and password.', { ...secret, widget: 'body' }),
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
  }),
  authType('digest', 'Digest', 'Answers the challenge of the server, and never sends the password.', {
    username: field(z.string(), 'User', 'The user name.'),
    password: field(z.string().default(''), 'Password', 'May be empty.', secret),
  }),
  authType('aws', 'AWS signature', 'Signs each request with signature version 4.', {
    accessKeyId: field(text, 'Access key id', 'Names the key.'),
    secretAccessKey: field(text, 'Secret access key', 'Signs requests, and is never sent.', secret),
    sessionToken: field(text.optional(), 'Session token', 'For temporary credentials.', secret),
    region: field(text, 'Region', 'A store without regions usually takes us-east-1.', { placeholder: 'us-east-1' }),
    service: field(text.default('s3'), 'Service', 'Its name in signatures, such as s3, execute-api or es.'),
  }),
]);

/** What must not be in a model: where a service is, and how to get in. */
export const connectionSchema = z.strictObject({
  url: field(text, 'URL', 'The base URL of an API, or a postgres:// URL.', {
    placeholder: 'https://api.example.com/v2',
  }),
  auth: field(authSchema.optional(), 'Authentication', 'How requests prove who is asking.'),
  headers: field(
    z.array(headerRow).default([]),
    'Headers',
    "Sent with every request; a node's header of the same name wins.",
    {
      ...secret,
      widget: 'headers',
    },
  ),
  secrets: field(z.record(z.string(), z.string()).default({}), 'Secrets', 'Values for $secrets.name.', secret),
  rateLimit: field(rateLimit.optional(), 'Rate limit', 'Shared by all nodes, runs and workers on this connection.'),
  proxy: field(text.optional(), 'Proxy', 'An http or https proxy, in place of HTTP_PROXY and HTTPS_PROXY.', {
    advanced: true,
  }),
  ca: field(text.optional(), 'Certificate authority', 'A private CA to trust, as PEM.', pem),
  cert: field(text.optional(), 'Client certificate', 'As PEM.', pem),
  key: field(text.optional(), 'Client key', 'As PEM.', { ...secret, ...pem }),
});

export type Auth = z.output<typeof authSchema>;
export type Connection = z.output<typeof connectionSchema>;
export type ConnectionDocument = z.input<typeof connectionSchema>;

export const connectionVariable = (name: string): string =>
  `PENSTOCK_CONN_${name.toUpperCase().replace(/[^A-Z0-9]/g, '_')}`;
