import type { Authenticator } from '../authenticator.ts';
import { tokenHeader } from '../token.ts';
import type { BearerAuth } from './definition.ts';

export const bearer = ({ token }: BearerAuth): Authenticator => ({ headers: [tokenHeader(token)] });
