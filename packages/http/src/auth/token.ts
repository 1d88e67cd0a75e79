import { field, type Header, type Report, text } from '@penstock/model';
import * as z from 'zod';
import { checkHeader } from './definition.ts';

export const tokenFields = {
  header: field(text.optional(), 'Token header', 'The header that carries the token, if not Authorization.', {
    advanced: true,
  }),
  prefix: field(
    z.string().optional(),
    'Token prefix',
    'The word before the token. By default Bearer, or none in a header that you name.',
    { advanced: true },
  ),
};

export type TokenSettings = z.output<z.ZodObject<typeof tokenFields>>;

/** The header that carries a token: `Authorization: Bearer`, unless the settings say otherwise. */
export function tokenHeader(token: string, { header, prefix }: TokenSettings = {}): Header {
  const word = (prefix ?? (header === undefined ? 'Bearer' : '')).trim();
  // As in `Token token=abc`, or a cookie's `sid=abc`.
  const lead = word === '' || word.endsWith('=') ? word : `${word} `;
  const given = token.trim();
  // People paste a token with its prefix, and some logins give it so.
  const bare = given.toLowerCase().startsWith(lead.toLowerCase()) ? given.slice(lead.length) : given;
  return { name: header ?? 'Authorization', value: `${lead}${bare.trim()}`.trim() };
}

export function checkTokenHeader({ header, prefix }: TokenSettings, report: Report): void {
  if (header !== undefined) checkHeader({ name: header, value: '' }, ['header'], report);
  if (prefix !== undefined) checkHeader(tokenHeader('', { prefix }), ['prefix'], report);
}
