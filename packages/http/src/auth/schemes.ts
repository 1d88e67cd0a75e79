import { type Auth, field, type Report } from '@penstock/model';
import * as z from 'zod';
import { apiKey } from './api-key/definition.ts';
import { aws } from './aws/definition.ts';
import { basic } from './basic/definition.ts';
import { bearer } from './bearer/definition.ts';
import type { AuthDefinition } from './definition.ts';
import { digest } from './digest/definition.ts';
import { login } from './login/definition.ts';
import { oauth2 } from './oauth2/definition.ts';

/** Every auth scheme, in the order that the editor offers them. What runs each is in runtimes.ts. */
export const AUTH_SCHEMES = [bearer, basic, apiKey, oauth2, login, digest, aws];

export const authSchemeOf = (auth: Auth | undefined): AuthDefinition | undefined =>
  AUTH_SCHEMES.find(({ type }) => type === auth?.type);

/** The `auth` of a type of connection that takes these schemes. */
export function authField(schemes: readonly AuthDefinition[], help: string): z.ZodOptional<z.ZodType<Auth>> {
  const options = schemes.map(({ schema }) => schema) as [z.ZodObject];
  const union = z.discriminatedUnion('type', options) as z.ZodType as z.ZodType<Auth>;
  return field(union.optional(), 'Authentication', help);
}

export function checkAuth(auth: Auth | undefined, report: Report): void {
  if (auth) authSchemeOf(auth)?.check?.(auth, (path, message) => report(['auth', ...path], message));
}
