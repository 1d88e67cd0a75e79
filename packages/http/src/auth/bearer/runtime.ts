import type { Auth } from '@penstock/model';
import { type Authenticator, tokenHeader } from '../authenticator.ts';

type BearerAuth = Extract<Auth, { type: 'bearer' }>;

export const bearer = ({ token }: BearerAuth): Authenticator => ({ headers: [tokenHeader(token)] });
