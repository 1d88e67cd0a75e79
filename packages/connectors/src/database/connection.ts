import { authField, basic } from '@penstock/http/definition';
import { field, secretsField, text, tlsFields } from '@penstock/model';

/** Those of a connection to a database server. */
export const databaseFields = (example: string, advice: string) => ({
  url: field(text, 'URL', `With the user and password, which are masked once saved. ${advice}`, {
    widget: 'url',
    placeholder: example,
  }),
  auth: authField([basic], 'In place of those in the URL, and with no need to percent-encode them.'),
  ...tlsFields,
  secrets: secretsField({ advanced: true }),
});
