import { field, text } from '@penstock/model';
import { type AuthOf, checkHeader, defineAuth, SECRET } from '../definition.ts';

const name = text.regex(/^[\w.:-]*$/, 'must be one word, of letters, digits and hyphens');

const fields = {
  accessKeyId: field(text, 'Access key id', 'Names the key.'),
  secretAccessKey: field(text, 'Secret access key', 'Signs requests, and is never sent.', SECRET),
  sessionToken: field(text.optional(), 'Session token', 'Only for temporary credentials.', SECRET),
  region: field(name, 'Region', 'Such as eu-west-1. A store without regions usually takes us-east-1.'),
  service: field(name.default('s3'), 'Service', 'Its name in signatures, such as s3, execute-api or es.'),
};

export type AwsAuth = AuthOf<typeof fields>;

export const aws = defineAuth({
  type: 'aws',
  title: 'AWS signature',
  description: 'Signs each request with signature version 4.',
  fields,
  describe: ({ sessionToken }, secret) => [
    ...(sessionToken ? [{ name: 'X-Amz-Security-Token', value: secret }] : []),
    { name: 'Authorization', value: `AWS4-HMAC-SHA256 ${secret}` },
  ],
  check({ accessKeyId, sessionToken = '' }, report) {
    checkHeader({ name: 'Authorization', value: accessKeyId }, ['accessKeyId'], report);
    checkHeader({ name: 'X-Amz-Security-Token', value: sessionToken }, ['sessionToken'], report);
  },
});
