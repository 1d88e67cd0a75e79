// The entry for a browser: what an HTTP connection is, without what runs it.
import {
  defineConnection,
  field,
  headerRow,
  isHttpUrl,
  secretsField,
  text,
  tlsFields,
  trafficFields,
} from '@penstock/model';
import * as z from 'zod';
import { checkHeader } from './auth/definition.ts';
import { AUTH_SCHEMES, authField, checkAuth } from './auth/schemes.ts';

export { type AwsAuth, aws } from './auth/aws/definition.ts';
export { type BasicAuth, basic } from './auth/basic/definition.ts';
export { AUTH_SCHEMES, authField, authSchemeOf, checkAuth } from './auth/schemes.ts';

export const httpConnection = defineConnection({
  type: 'http',
  title: 'HTTP API',
  icon: 'globe',
  schemes: ['https', 'http'],
  fields: {
    url: field(text, 'URL', 'The base URL of the API.', { widget: 'url', placeholder: 'https://api.example.com/v2' }),
    auth: authField(AUTH_SCHEMES, 'How requests prove who is asking.'),
    headers: field(
      z.array(headerRow).default([]),
      'Headers',
      "Sent with every request; a node's header of the same name wins.",
      { secret: true, widget: 'headers' },
    ),
    secrets: secretsField(),
    ...trafficFields,
    ...tlsFields,
  },
  baseUrl: ({ url }) => url,
  check({ url, auth, headers }, report) {
    if (!isHttpUrl(url))
      report(['url'], 'This must be an http:// or https:// URL, with any user and password percent-encoded.');
    for (const [index, header] of headers.entries())
      if (header.enabled) checkHeader(header, ['headers', index], report);
    checkAuth(auth, report);
  },
});
